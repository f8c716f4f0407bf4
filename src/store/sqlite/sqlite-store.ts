import { setImmediate as nextTurn } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import {
  type EventStore,
  NO_STREAM,
  OutcomeUnknown,
  type Page,
  type Revision,
  RevisionConflict,
  StoreClosed,
  type StoredEvent,
  type Watcher,
} from '../event-store';
import { damaged, deserialise, serialise, type SerialisedEvent } from '../serialised-event';
import { explained, isFault, whenUnlocked } from './faults';

const PAGE_SIZE = 1000;
const POLL_MS = 25;
const KNOWN_HEADS = 20_000;

type Row = [revision: Revision, id: string, type: string, data: string, metadata: string];

interface Append {
  readonly stream: string;
  readonly expected: Revision;
  readonly events: readonly SerialisedEvent[];
  resolve(revision: Revision): void;
  reject(error: unknown): void;
}

const prepareStatements = (db: Database.Database) => ({
  insert: db.prepare<[string, ...Row]>(
    'INSERT INTO events (stream, revision, id, type, data, metadata) VALUES (?, ?, ?, ?, ?, ?)',
  ),
  range: db
    .prepare<[string, Revision, Revision], Row>(
      `SELECT revision, id, type, data, metadata FROM events
       WHERE stream = ? AND revision > ? AND revision <= ? ORDER BY revision`,
    )
    .raw(),
  head: db.prepare<[string], Revision | null>('SELECT max(revision) FROM events WHERE stream = ?').pluck(),
  streams: db.prepare<[], string>('SELECT DISTINCT stream FROM events').pluck(),
  /** Changes when another connection commits. */
  dataVersion: db.prepare<[], number>('PRAGMA data_version').pluck(),
});

/** One row for each event. A stream's revision is that of its last event, counted from zero. */
export class SqliteStore implements EventStore {
  readonly tokenLeaseMs = 0;
  private readonly sql: ReturnType<typeof prepareStatements>;
  private readonly writeAll: Database.Transaction<(appends: readonly Append[]) => boolean[]>;
  private readonly polls = new Set<NodeJS.Timeout>();
  /** Each holds until this connection appends to its stream, or another commits anything. */
  private readonly heads = new Map<string, Revision>();
  private headsVersion: number | undefined;
  private nextCheck: Promise<void> | undefined;
  private waiting: Append[] = [];
  private committing = Promise.resolve();
  private closed = false;

  constructor(private readonly db: Database.Database) {
    this.sql = prepareStatements(db);
    this.writeAll = db.transaction((appends) => appends.map((append) => this.write(append)));
  }

  append(stream: string, expected: Revision, events: readonly StoredEvent[]): Promise<Revision> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new StoreClosed();
      this.waiting.push({ stream, expected, events: events.map(serialise), resolve, reject });
      if (this.waiting.length === 1) this.committing = this.committing.then(() => this.commitWaiting());
    });
  }

  async *read(stream: string, after: Revision): AsyncIterable<Page> {
    const head = await this.head(stream);
    for (let from = after; from < head; from += PAGE_SIZE) {
      if (from > after) await nextTurn();
      const revision = Math.min(from + PAGE_SIZE, head);
      const rows = await this.query(() => this.sql.range.all(stream, from, revision));
      const events: StoredEvent[] = [];
      for (let at = from + 1; at <= revision; at++) {
        const row = rows[events.length];
        if (row?.[0] !== at) throw damaged(stream, at);
        const [, id, type, data, metadata] = row;
        events.push(deserialise({ id, type, data, metadata }, stream, at));
      }
      yield { events, revision };
    }
  }

  async head(stream: string): Promise<Revision> {
    await (this.nextCheck ??= Promise.resolve().then(() => this.checkHeads()));
    return this.heads.get(stream) ?? this.query(() => this.learnHead(stream));
  }

  streams(): Promise<string[]> {
    return this.query(() => this.sql.streams.all());
  }

  watch(watcher: Watcher): () => void {
    let seen = this.dataVersion();
    const poll = setInterval(() => {
      const version = this.dataVersion();
      if (version === seen) return;
      seen = version;
      watcher();
    }, POLL_MS).unref();
    this.polls.add(poll);
    return () => {
      clearInterval(poll);
      this.polls.delete(poll);
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    this.polls.forEach(clearInterval);
    await this.committing;
    this.db.close();
  }

  /** All the appends of one turn of the event loop share a transaction, and so one sync of the disk. */
  private async commitWaiting(): Promise<void> {
    await nextTurn();
    const appends = this.waiting;
    this.waiting = [];
    try {
      const stored = await whenUnlocked(() => this.writeAll.immediate(appends));
      appends.forEach(({ stream, expected, events, resolve, reject }, index) =>
        stored[index] ? resolve(expected + events.length) : reject(new RevisionConflict(stream)),
      );
    } catch (error) {
      // A commit that was written whole but not synced is gone for now, yet may come back after a crash.
      const inDoubt = isFault(error, 'SQLITE_IOERR') && !isFault(error, 'SQLITE_IOERR_WRITE');
      const cause = explained(error);
      for (const { stream, reject } of appends)
        reject(inDoubt ? new OutcomeUnknown(stream, { cause }) : cause);
    }
  }

  /** Tells whether the events are now in their place, whether by this append or by an earlier sending. */
  private write({ stream, expected, events }: Append): boolean {
    if (this.headNow(stream) !== expected) {
      const found = this.sql.range.all(stream, expected, expected + events.length);
      return events.length > 0 && events.every(({ id }, index) => found[index]?.[1] === id);
    }
    this.heads.delete(stream);
    events.forEach(({ id, type, data, metadata }, index) =>
      this.sql.insert.run(stream, expected + 1 + index, id, type, data, metadata),
    );
    return true;
  }

  /** One look at the file serves all who asked before it began, whatever their streams. */
  private checkHeads(): void {
    this.nextCheck = undefined;
    const version = this.dataVersion();
    if (version === undefined || version !== this.headsVersion) this.heads.clear();
    this.headsVersion = version;
  }

  private learnHead(stream: string): Revision {
    const head = this.headNow(stream);
    if (this.heads.size >= KNOWN_HEADS) this.heads.clear();
    this.heads.set(stream, head);
    return head;
  }

  private headNow(stream: string): Revision {
    return this.sql.head.get(stream) ?? NO_STREAM;
  }

  /** A failure counts as a change: watchers then read, and the read reports it. */
  private dataVersion(): number | undefined {
    try {
      return this.sql.dataVersion.get();
    } catch {
      return undefined;
    }
  }

  private query<T>(work: () => T): Promise<T> {
    return whenUnlocked(work).catch((error: unknown) => {
      throw this.closed ? new StoreClosed() : explained(error);
    });
  }
}
