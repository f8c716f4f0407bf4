import { randomUUID } from 'node:crypto';
import { FORMAT_VERSION } from '../../schema/command-record';
import { CastlogError } from '../../schema/errors';
import { appendOnce } from './append-once';
import { NO_STREAM, RevisionConflict, type EventStore, type Revision, type StoredEvent } from './event-store';

const ignore = () => {};

type Decide = () => readonly { type: string; data: object }[];

/** A stream's fold in memory, kept in step with the store. It holds only what is durable. */
export abstract class FollowedStream {
  revision: Revision = NO_STREAM;
  /** Its cache's way to bring in other processes' events, for as long as a listener stays. */
  keepAwake: (() => () => void) | undefined;
  private readonly listeners = new Set<() => void>();
  private checking: Promise<void> | undefined;
  private nextCheck: Promise<void> | undefined;
  private recording: Promise<void> = Promise.resolve();
  private fault: CastlogError | undefined;

  constructor(
    protected readonly store: EventStore,
    readonly stream: string,
  ) {}

  /** Roughly how many events' worth of memory the fold takes. */
  abstract get weight(): number;

  protected abstract apply(events: readonly StoredEvent[]): void;

  get listenerCount(): number {
    return this.listeners.size;
  }

  /** Returns a function that stops the calls. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    const release = this.keepAwake?.();
    return () => {
      if (this.listeners.delete(listener)) release?.();
    };
  }

  /** Reads all that was acknowledged before this call. Callers share a check, but only one that begins after they came. */
  catchUp(): Promise<void> {
    if (!this.checking) return (this.checking = this.readNew().finally(() => (this.checking = undefined)));
    return (this.nextCheck ??= this.checking.then(ignore, ignore).then(() => {
      this.nextCheck = undefined;
      return this.checking ?? this.catchUp();
    }));
  }

  /** Appends at an exact revision. False if another writer came first, whose events are then read. */
  async tryAppend(expected: Revision, events: readonly StoredEvent[]): Promise<boolean> {
    if (this.fault) throw this.fault;
    try {
      const revision = await appendOnce(this.store, this.stream, expected, events);
      // A reader's check may have brought these events in already.
      if (this.revision === expected) this.advance(events, revision);
      else if (this.revision < revision) await this.catchUp();
      return true;
    } catch (error) {
      if (!(error instanceof RevisionConflict)) throw error;
      await this.catchUp();
      return false;
    }
  }

  /** For small streams: records what `decide` makes of the present fold, and decides again after a conflict. */
  record(decide: Decide): Promise<void> {
    const done = this.recording.then(() => this.recordInTurn(decide));
    this.recording = done.catch(ignore);
    return done;
  }

  private async recordInTurn(decide: Decide): Promise<void> {
    await this.catchUp();
    for (;;) {
      const metadata = { format: FORMAT_VERSION, recordedAt: new Date().toISOString() };
      const events = decide().map(({ type, data }) => ({ id: randomUUID(), type, data, metadata }));
      if (events.length === 0 || (await this.tryAppend(this.revision, events))) return;
    }
  }

  private async readNew(): Promise<void> {
    if (this.fault) throw this.fault;
    const head = await this.store.head(this.stream);
    let from = this.revision;
    if (head <= from) return;
    for await (const { events, revision } of this.store.read(this.stream, from)) {
      if (this.revision !== from) return this.readNew();
      this.advance(events, revision);
      from = revision;
    }
  }

  private advance(events: readonly StoredEvent[], revision: Revision): void {
    try {
      for (const { metadata } of events) checkFormat(metadata);
      this.apply(events);
    } catch (cause) {
      const message = `The stream ${this.stream} cannot be read. ${cause instanceof Error ? cause.message : ''}`;
      throw (this.fault = new CastlogError('UNREADABLE', message, { cause }));
    }
    this.revision = revision;
    for (const listener of this.listeners) listener();
  }
}

export function checkFormat({ format = FORMAT_VERSION }: { format?: number }): void {
  if (format <= FORMAT_VERSION) return;
  throw new Error(
    `It was written in format ${format}, and this Castlog reads up to ${FORMAT_VERSION}. Upgrade Castlog.`,
  );
}
