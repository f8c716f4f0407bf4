import { AccessDeniedError, type EndPoint, NotLeaderError } from '@eventstore/db-client';
import { CastlogError } from '../../../schema/errors';
import { StoreClosed } from '../event-store';
import { Session } from './session';
import type { Settings } from './settings';
import { SharedHeads } from './shared-heads';

export const accessDenied = (cause?: unknown): CastlogError =>
  new CastlogError(
    'STORE_UNAVAILABLE',
    "EventStoreDB refused Castlog's user: check the name and password, and that the user may read $all and write Castlog's streams.",
    { cause },
  );

function unavailable(cause: unknown): CastlogError {
  if (cause instanceof CastlogError) return cause;
  if (cause instanceof AccessDeniedError) return accessDenied(cause);
  return new CastlogError('STORE_UNAVAILABLE', 'The store cannot be reached.', { cause });
}

/** Keeps a session with whichever node leads, finding it again when one is next needed after a failure. */
export class Leader {
  /** As the latest session knows them. */
  heads?: SharedHeads;
  private latest?: Session;
  private connecting?: Promise<Session>;
  private closed = false;

  constructor(private readonly settings: Settings) {}

  /** A session whose node has answered as leader. Callers who arrive during an attempt share it. */
  async session(): Promise<Session> {
    if (this.connecting) return this.connecting;
    if (this.latest && !this.latest.isOver) return this.latest;
    return (this.connecting = this.connect().finally(() => (this.connecting = undefined)));
  }

  /** For calls that are safe to repeat: one that its session's end cuts short is tried on a new one. */
  async query<T>(ask: (session: Session) => Promise<T>): Promise<T> {
    const session = await this.session();
    try {
      return await ask(session).catch(async (error: unknown) => {
        if (!session.isOver) throw error;
        return ask(await this.session());
      });
    } catch (error) {
      throw unavailable(error);
    }
  }

  close(): void {
    this.closed = true;
    this.latest?.end(new StoreClosed());
  }

  private async connect(leader?: EndPoint): Promise<Session> {
    if (this.closed) throw new StoreClosed();
    try {
      const session = (this.latest = new Session(this.settings, leader));
      // This proves the node, the credentials, and the right to read $all that watching needs.
      this.heads = new SharedHeads(session, await session.endOfLog());
      return session;
    } catch (error) {
      if (error instanceof NotLeaderError && !leader) return this.connect(error.leader);
      throw unavailable(error);
    }
  }
}
