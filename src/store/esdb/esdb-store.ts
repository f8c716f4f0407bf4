import { AccessDeniedError } from '@eventstore/db-client';
import { CastlogError } from '../../../schema/errors';
import { endOfTurn } from '../../event-loop/in-step';
import {
  type EventStore,
  NO_STREAM,
  OutcomeUnknown,
  type Page,
  type Revision,
  RevisionConflict,
  type StoredEvent,
  type Watcher,
} from '../event-store';
import { damaged, deserialise, serialise, type SerialisedEvent } from '../serialised-event';
import type { Refusal } from './append-pipe';
import { accessDenied, Leader } from './leader';
import { LogWatch } from './log-watch';
import { parseSettings } from './settings';
import { fitsOneAppend, publicationIn, stage, unstage } from './staging';
import type { NumberedEvent } from './wire';

const PAGE_SIZE = 1000;

const REFUSALS: Record<Refusal, (stream: string) => Error> = {
  WrongExpectedVersion: (stream) => new RevisionConflict(stream),
  AccessDenied: () => accessDenied(),
  StreamDeleted: (stream) => damaged(stream, 0),
  MaximumAppendSizeExceeded: () =>
    new CastlogError('LIMIT_EXCEEDED', "This write needs EventStoreDB's MaxAppendSize to be at least 1 MiB."),
};

/** Each stream is the server's stream `<namespace>-<name>`, and its revision is the server's own. */
export class EsdbStore implements EventStore {
  readonly tokenLeaseMs = 500;
  private readonly prefix: string;
  private readonly log: LogWatch;

  private constructor(
    private readonly leader: Leader,
    private readonly namespace: string,
  ) {
    this.prefix = `${namespace}-`;
    this.log = new LogWatch(leader, this.prefix);
  }

  static async open(connectionString: string): Promise<EsdbStore> {
    const settings = parseSettings(connectionString);
    const leader = new Leader(settings);
    await leader.session().catch(({ code, message, cause }: CastlogError) => {
      // Whoever starts Castlog needs the network's reason, which its clients are never told.
      const reason = cause instanceof Error ? ` (${cause.message.replace(/\s*Resolution note: $/, '')})` : '';
      const advice = cause instanceof AccessDeniedError ? '' : ' Check its address, `tls` and `tlsCAFile`.';
      throw new CastlogError(code, message + advice + reason);
    });
    return new EsdbStore(leader, settings.namespace);
  }

  async append(stream: string, expected: Revision, events: readonly StoredEvent[]): Promise<Revision> {
    if (events.length === 0) {
      if ((await this.head(stream)) !== expected) throw new RevisionConflict(stream);
      return expected;
    }
    const name = this.prefix + stream;
    const serialised = events.map(serialise);
    const visible = fitsOneAppend(serialised) ? serialised : [await this.stage(name, expected, serialised)];
    return this.log.quietly(visible, () => this.send(name, expected, visible));
  }

  async *read(stream: string, after: Revision): AsyncIterable<Page> {
    for await (const { events, revision } of this.pages(this.prefix + stream, after)) {
      const expanded: (readonly StoredEvent[])[] = [];
      for (const event of events) {
        const publication = publicationIn(event);
        expanded.push(publication ? unstage(publication, await this.whole(publication.stream)) : [event]);
      }
      yield { events: expanded.flat(), revision };
    }
  }

  head(stream: string): Promise<Revision> {
    const name = this.prefix + stream;
    const read = async () => {
      const [last] = await this.leader.query((session) =>
        session.read({ stream: name, from: 'the last event' }),
      );
      return last?.revision ?? NO_STREAM;
    };
    return this.leader.heads?.head(name, read) ?? read();
  }

  async streams(): Promise<string[]> {
    const names = new Set<string>();
    await this.leader.query((session) =>
      session.scan(this.prefix, ({ stream }) => names.add(stream.slice(this.prefix.length))),
    );
    return [...names];
  }

  watch(watcher: Watcher): () => void {
    return this.log.add(watcher);
  }

  async close(): Promise<void> {
    this.log.close();
    this.leader.close();
  }

  /** Writes the events to a side stream, and gives the event that would publish them. */
  private async stage(name: string, expected: Revision, events: readonly SerialisedEvent[]) {
    const { sideStream, appends, publication } = stage(this.namespace, name, expected, events);
    let revision = NO_STREAM;
    for (const append of appends) revision = await this.send(sideStream, revision, append);
    return publication;
  }

  private async send(
    name: string,
    expected: Revision,
    events: readonly SerialisedEvent[],
  ): Promise<Revision> {
    const session = await this.leader.session();
    const outcome = await session.append(name, expected, events).catch((cause: unknown) => {
      throw new OutcomeUnknown(name, { cause });
    });
    await endOfTurn();
    if (outcome !== 'Stored') throw REFUSALS[outcome](name);
    return expected + events.length;
  }

  private async *pages(name: string, after: Revision): AsyncIterable<Page> {
    const pageAt = (from: Revision) => {
      const page = this.leader.query((session) => session.read({ stream: name, from, count: PAGE_SIZE }));
      // Its reader may stop before this page.
      page.catch(() => {});
      return page;
    };
    let next: Promise<NumberedEvent[]> | undefined = pageAt(after + 1);
    for (let from = after + 1; next; from += PAGE_SIZE) {
      const page: NumberedEvent[] = await next;
      next = page.length === PAGE_SIZE ? pageAt(from + PAGE_SIZE) : undefined;
      // The request has to leave first, for the server to read on while this page is parsed and folded.
      if (next) await endOfTurn();
      const events = page.map((event, index) => checked(event, name, from + index));
      if (events.length > 0) yield { events, revision: from + events.length - 1 };
    }
  }

  private async whole(name: string): Promise<StoredEvent[]> {
    const events: StoredEvent[] = [];
    for await (const page of this.pages(name, NO_STREAM)) events.push(...page.events);
    return events;
  }
}

/** The server skips a truncated stream's start without a word. */
function checked(event: NumberedEvent, stream: string, at: Revision): StoredEvent {
  if (event.revision !== at) throw damaged(stream, at);
  return deserialise(event, stream, at);
}
