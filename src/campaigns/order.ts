import { randomUUID } from 'node:crypto';
import type { CampaignState } from '../../projections/campaign';
import type { Commit } from '../../projections/entry';
import type { IdentifiedEvent } from '../../projections/history-change';
import type { RecordedEvent } from '../../projections/log';
import type { Timeline } from '../../projections/timeline';
import {
  FORMAT_VERSION,
  type Author,
  type CommandRecord,
  type MintedId,
  type Step,
} from '../../schema/command-record';
import type { DomainEvent } from '../../schema/event-kind';
import { refusal, type Refusal } from '../../schema/refusal';

/** A command on its way through a campaign's queue. */
export interface Order<Report = unknown> {
  readonly commandId: string;
  readonly author: Author;
  readonly steps: Step[];
  readonly dryRun?: boolean;
  /** True if it reads the log and not just the state, so that it cannot be decided on top of unwritten commands. */
  readonly alone?: boolean;
  decide(state: CampaignState): Verdict<Report> | Promise<Verdict<Report>>;
}

export interface Verdict<Report = unknown> {
  readonly refusals: readonly Refusal[];
  /** Beside refusals, only for a preview. */
  readonly events?: readonly IdentifiedEvent[];
  readonly minted?: MintedId[];
  /** The fold of `events`, exactly: the next command is decided on it, and the timeline keeps it. */
  readonly state?: CampaignState;
  readonly report?: Report;
}

export interface Receipt<Report = unknown> {
  readonly refusals: readonly Refusal[];
  /** What was written: now or, if `repeated`, when this command id was first sent. */
  readonly commit?: Commit;
  readonly repeated?: boolean;
  /** What a new commit left, if deciding it has worked that out. */
  readonly state?: CampaignState;
  /** For a dry run: the timeline that it started from, and the one it would leave. */
  readonly preview?: { readonly before: Timeline; readonly after: Timeline };
  readonly report?: Report;
}

export const identified = ({ type, data }: DomainEvent): IdentifiedEvent => ({
  id: randomUUID(),
  type,
  data,
});

export const commandRecord = (
  { commandId, author, steps }: Pick<Order, 'commandId' | 'author' | 'steps'>,
  minted?: MintedId[],
  recordedAt = new Date().toISOString(),
): CommandRecord => ({
  id: commandId,
  author,
  recordedAt,
  steps,
  ...(minted?.length ? { minted } : undefined),
});

const NOTHING = {};

/** A command's events as they are stored: the first carries the command. */
export const recorded = (command: CommandRecord, events: readonly IdentifiedEvent[]): RecordedEvent[] =>
  events.map(({ id, type, data }, index) => ({
    id,
    type,
    data,
    metadata: index === 0 ? { format: FORMAT_VERSION, command, count: events.length } : NOTHING,
  }));

export const commandIdReused = (commandId: string): Refusal =>
  refusal(
    'COMMAND_ID_REUSED',
    `The command id "${commandId}" was first sent with another input.`,
    'Give each command an id of its own.',
  );
