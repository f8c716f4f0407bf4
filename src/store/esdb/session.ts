import { finished } from 'node:stream/promises';
import { type EndPoint, StreamDeletedError } from '@eventstore/db-client';
import { convertToCommandError } from '@eventstore/db-client/dist/utils';
import type { Revision } from '../event-store';
import { damaged, type SerialisedEvent } from '../serialised-event';
import { AppendPipe, type Refusal } from './append-pipe';
import { NodeClient } from './node-client';
import type { Settings } from './settings';
import {
  LOG_WIRE,
  type NumberedEvent,
  type Position,
  type Sighting,
  STREAM_WIRE,
  type StreamQuery,
  type Wire,
} from './wire';

/** A call lets out one message in each turn of the event loop, so a turn's appends go down several, in one packet. */
const PIPES = 16;

/** What a call has for reporting to the session that watches over it. */
interface Call<T> {
  resolve(value: T): void;
  fail(error: unknown): void;
  /** Restarts the call's deadline. */
  progress(): void;
}

/** Calls to one node for as long as it leads. The first failure or missed deadline ends them all. */
export class Session {
  private readonly client: NodeClient;
  private readonly running = new Set<(error: unknown) => void>();
  private readonly pipes: Promise<AppendPipe>[] = [];
  private appends = 0;
  private failure?: { readonly error: unknown };

  constructor(
    private readonly settings: Settings,
    leader?: EndPoint,
  ) {
    this.client = new NodeClient(settings, leader);
  }

  get isOver(): boolean {
    return this.failure !== undefined;
  }

  readonly end = (error: unknown): void => {
    if (this.isOver) return;
    this.failure = { error };
    for (const reject of this.running) reject(error);
    void this.client.close();
  };

  append(
    stream: string,
    expected: Revision,
    events: readonly SerialisedEvent[],
  ): Promise<'Stored' | Refusal> {
    return this.run(({ resolve, fail }) => {
      this.nextPipe()
        .then((pipe) => pipe.append(stream, expected, events))
        .then(resolve, fail);
    });
  }

  /** A stream that was never written reads as empty. */
  read(query: StreamQuery): Promise<NumberedEvent[]> {
    return this.eventsOf(STREAM_WIRE, query).catch((error: unknown) => {
      throw error instanceof StreamDeletedError ? damaged(query.stream, 0, error) : error;
    });
  }

  /** The place of the last event in the server's whole log, whoever wrote it. */
  async endOfLog(): Promise<Position | undefined> {
    return (await this.eventsOf(LOG_WIRE, 'the last event'))[0]?.position;
  }

  /** Up to `count` events of the whole log, beginning with the one at `from`. */
  logFrom(from: Position | undefined, count: number): Promise<Sighting[]> {
    return this.eventsOf(LOG_WIRE, { from, count });
  }

  /** Tells of every event so far in the streams whose names begin with `prefix`. */
  scan(prefix: string, onEvent: (event: Sighting) => void): Promise<void> {
    const caughtUp = new AbortController();
    return this.hear(
      LOG_WIRE,
      { from: undefined, subscribeToPrefix: prefix },
      { until: caughtUp.signal },
      ({ event, isCaughtUp }) => {
        if (event) onEvent(event);
        if (isCaughtUp) caughtUp.abort();
      },
    );
  }

  /** Tells of each such event after `from` as it comes, and rejects if the session ends first. */
  follow(
    prefix: string,
    from: Position | undefined,
    until: AbortSignal,
    onEvent: (event: Sighting) => void,
  ): Promise<void> {
    return this.hear(
      LOG_WIRE,
      { from, subscribeToPrefix: prefix },
      { until, endless: true },
      ({ event }) => event && onEvent(event),
    );
  }

  private nextPipe(): Promise<AppendPipe> {
    return (this.pipes[this.appends++ % PIPES] ??= this.client.openAppendCall().then((call) => {
      call.on('error', this.end).on('end', () => this.end(new Error('The server ended the call')));
      return new AppendPipe(call);
    }));
  }

  private async eventsOf<Query, Event>(
    wire: Wire<Query, { readonly event?: Event }>,
    query: Query,
  ): Promise<Event[]> {
    const events: Event[] = [];
    await this.hear(wire, query, {}, ({ event }) => event && events.push(event));
    return events;
  }

  /** A read goes on to its end, and a subscription `until` it is told to stop. */
  private hear<Query, Reply>(
    wire: Wire<Query, Reply>,
    query: Query,
    { until, endless }: { until?: AbortSignal; endless?: boolean },
    onReply: (reply: Reply) => void,
  ): Promise<void> {
    const listen = async ({ progress }: Call<void>) => {
      const source = await this.client.openRead(wire, query);
      source.on('data', (reply: Reply) => (progress(), onReply(reply)));
      try {
        await finished(source, { signal: until });
        if (until) throw new Error('The server ended the subscription');
      } catch (error) {
        if (!until?.aborted) throw convertToCommandError(error as Error);
        source.cancel();
      }
    };
    return this.run((call) => void listen(call).then(call.resolve, call.fail), { endless });
  }

  /** Judges a call's deadline by its progress. Any failure but a deleted stream ends the session. */
  private run<T>(start: (call: Call<T>) => void, { endless = false } = {}): Promise<T> {
    if (this.failure) return Promise.reject(this.failure.error);
    const { defaultDeadline } = this.settings;
    const miss = () => this.end(new Error(`The server did not answer within ${defaultDeadline} ms`));
    const deadline = endless ? undefined : setTimeout(miss, defaultDeadline);
    let abort: (error: unknown) => void;
    return new Promise<T>((resolve, reject) => {
      this.running.add((abort = reject));
      const fail = (error: unknown) =>
        error instanceof StreamDeletedError ? reject(error) : this.end(error);
      start({ resolve, fail, progress: () => deadline?.refresh() });
    }).finally(() => {
      clearTimeout(deadline);
      this.running.delete(abort);
    });
  }
}
