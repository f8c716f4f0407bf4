import type { Readable } from 'node:stream';
import {
  type AllStreamRecordedEvent,
  BACKWARDS,
  END,
  type EndPoint,
  type ReadStreamOptions,
  type RecordedEvent,
  StreamDeletedError,
  StreamNotFoundError,
} from '@eventstore/db-client';
import { convertToCommandError } from '@eventstore/db-client/dist/utils';
import type { Revision } from '../event-store';
import { damaged, type SerialisedEvent } from '../serialised-event';
import { AppendPipe, type Refusal } from './append-pipe';
import { NodeClient } from './node-client';
import type { Settings } from './settings';
import type { News, Sighting, Subscription } from './wire';

const ON_LEADER = { requiresLeader: true };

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
  private pipe?: Promise<AppendPipe>;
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
      this.pipe ??= this.client.openAppendCall().then((call) => {
        call.on('error', this.end).on('end', () => this.end(new Error('The server ended the call')));
        return new AppendPipe(call);
      });
      this.pipe.then((pipe) => pipe.append(stream, expected, events)).then(resolve, fail);
    });
  }

  /** A stream that was never written reads as empty. */
  async read(stream: string, options: ReadStreamOptions): Promise<RecordedEvent[]> {
    const events: RecordedEvent[] = [];
    const refusal = await this.run<Error | void>((call) =>
      drain(this.client.readStream(stream, { ...options, ...ON_LEADER }), (event) => events.push(event), {
        ...call,
        fail: (error) =>
          error instanceof StreamNotFoundError || error instanceof StreamDeletedError
            ? call.resolve(error)
            : call.fail(error),
      }),
    );
    if (refusal instanceof StreamDeletedError) throw damaged(stream, 0, refusal);
    return events;
  }

  /** The last event in the server's whole log, whoever wrote it. */
  async lastInLog(): Promise<AllStreamRecordedEvent | undefined> {
    let last: AllStreamRecordedEvent | undefined;
    await this.run<void>((call) => {
      const tail = this.client.readAll({
        direction: BACKWARDS,
        fromPosition: END,
        maxCount: 1,
        ...ON_LEADER,
      });
      drain<AllStreamRecordedEvent>(tail, (event) => (last = event), call);
    });
    return last;
  }

  /** Tells of every event so far in the streams whose names begin with `prefix`. */
  scan(prefix: string, onEvent: (event: Sighting) => void): Promise<void> {
    return this.run((call) => this.subscribe({ prefix, after: undefined }, onEvent, call, call.resolve));
  }

  /** Tells of each such event after a position as it comes, and rejects when the session ends. */
  follow(subscription: Subscription, onEvent: (event: Sighting) => void): Promise<void> {
    return this.run((call) => this.subscribe(subscription, onEvent, call), { endless: true });
  }

  /** It goes on for as long as the session, unless `onCaughtUp` is given. */
  private subscribe(
    subscription: Subscription,
    onEvent: (event: Sighting) => void,
    { fail, progress }: Call<void>,
    onCaughtUp?: () => void,
  ): void {
    let isDone = false;
    const stop = (error: Error) => isDone || fail(convertToCommandError(error));
    this.client.openSubscription(subscription).then((source) => {
      source.on('error', stop).on('end', () => stop(new Error('The server ended the subscription')));
      source.on('data', ({ news }: { news: News }) => {
        if (isDone) return;
        progress();
        if (typeof news === 'object') onEvent(news);
        else if (news === 'caught up' && onCaughtUp) {
          isDone = true;
          source.cancel();
          onCaughtUp();
        }
      });
    }, fail);
  }

  /** The client's reads ignore deadlines, and a cancelled one looks complete; so both are judged here. */
  private run<T>(start: (call: Call<T>) => void, { endless = false } = {}): Promise<T> {
    if (this.failure) return Promise.reject(this.failure.error);
    const { defaultDeadline } = this.settings;
    const miss = () => this.end(new Error(`The server did not answer within ${defaultDeadline} ms`));
    const deadline = endless ? undefined : setTimeout(miss, defaultDeadline);
    let abort: (error: unknown) => void;
    return new Promise<T>((resolve, reject) => {
      this.running.add((abort = reject));
      start({ resolve, fail: this.end, progress: () => deadline?.refresh() });
    }).finally(() => {
      clearTimeout(deadline);
      this.running.delete(abort);
    });
  }
}

function drain<Event = RecordedEvent>(source: Readable, onEvent: (event: Event) => void, call: Call<void>) {
  source
    .on('data', ({ event }: { event?: Event }) => {
      call.progress();
      if (event) onEvent(event);
    })
    .on('error', call.fail)
    .on('end', call.resolve);
}
