import type { z } from 'zod';
import { EndSession, RenameSession, StartSession } from '../../../schema/commands';
import { SessionEnded, SessionRenamed, SessionStarted } from '../../../schema/events';
import { refusal } from '../../../schema/refusal';
import {
  accepted,
  impossible,
  notApplicable,
  type Command,
  type Mint,
  type Ruling,
  type Scene,
} from '../ruling';

const startSession = ({ state }: Scene, { name }: z.infer<typeof StartSession>, mint: Mint): Ruling =>
  accepted(
    SessionStarted(state, {
      sessionId: mint('session'),
      name: name ?? `Session ${state.sessions.length + 1}`,
    }),
  );

function endSession({ state }: Scene): Ruling {
  const last = state.sessions.at(-1);
  return last?.open
    ? accepted(SessionEnded(state, { sessionId: last.id }))
    : notApplicable('No session is open.');
}

const renameSession = ({ state }: Scene, { sessionId, name }: z.infer<typeof RenameSession>): Ruling =>
  state.sessions.findLast(({ id }) => id === sessionId)
    ? accepted(SessionRenamed(state, { sessionId, name }))
    : impossible(refusal('UNKNOWN_SESSION', `No session has the id "${sessionId}".`));

export const sessionCommands: Record<string, Command> = {
  startSession: { input: StartSession, sender: 'DM', decide: startSession },
  endSession: { input: EndSession, sender: 'DM', decide: endSession },
  renameSession: { input: RenameSession, sender: 'DM', decide: renameSession },
};
