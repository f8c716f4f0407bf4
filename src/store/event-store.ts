import { CastlogError } from '../../schema/errors';

/** An event as a store keeps it. `id` is a UUID; `data` and `metadata` are JSON. */
export interface StoredEvent<Data extends object = object, Metadata extends object = object> {
  readonly id: string;
  readonly type: string;
  readonly data: Data;
  readonly metadata: Metadata;
}

/** Marks how far a stream goes. It grows with each append, by a step that only the store knows. */
export type Revision = number;
export const NO_STREAM: Revision = -1;

export interface Page {
  readonly events: readonly StoredEvent[];
  /** Reading on after this gives what follows these events. */
  readonly revision: Revision;
}

/** Called when another process may have appended: to `stream`, or to any stream if none is named. */
export type Watcher = (stream?: string) => void;

/**
 * The port that SQLite and EventStoreDB implement. A store that cannot be reached throws a `CastlogError`
 * with the code STORE_UNAVAILABLE, promptly.
 */
export interface EventStore {
  /** For how long a check of tokens is relied on: nothing, unless `head` is a round trip. All instances must agree on it. */
  readonly tokenLeaseMs: number;
  /**
   * Appends all the events, of any number and size, or none, and resolves once they are durable.
   * Sending the same events at the same revision again stores nothing more and gives the same answer.
   * Throws `RevisionConflict` if the stream is elsewhere, and `OutcomeUnknown` if they may or may not be stored.
   */
  append(stream: string, expected: Revision, events: readonly StoredEvent[]): Promise<Revision>;
  /** Everything after `after`, in order. A page may end inside an append, but the last page never does. */
  read(stream: string, after: Revision): AsyncIterable<Page>;
  /** The stream's revision, counting every append that any process had acknowledged before this call. */
  head(stream: string): Promise<Revision>;
  /** The names of all of Castlog's streams. This may be slow: it is for whole-store tools. */
  streams(): Promise<string[]>;
  /** Returns a function that stops the watch. */
  watch(watcher: Watcher): () => void;
  close(): Promise<void>;
}

export class RevisionConflict extends Error {
  constructor(stream: string) {
    super(`Another writer appended to ${stream} first.`);
  }
}

export class OutcomeUnknown extends Error {
  constructor(stream: string, options?: ErrorOptions) {
    super(`The store did not say whether it appended to ${stream}.`, options);
  }
}

export class StoreClosed extends CastlogError {
  constructor() {
    super('STORE_UNAVAILABLE', 'The store is closed.');
  }
}
