import { setTimeout as sleep } from 'node:timers/promises';
import type { Watcher } from '../event-store';
import { HeardHeads } from './heard-heads';
import type { Leader } from './leader';

const RESUBSCRIBE_MS = 250;

/** One subscription to the server's log, which wakes the watchers when others append. */
export class LogWatch {
  /** Present while the subscription runs. */
  heads?: HeardHeads;
  private readonly watchers = new Set<Watcher>();
  /** The ids of this process's events that the subscription has yet to echo. */
  private readonly own = new Set<string>();
  private readonly stopped = new AbortController();
  private following?: Promise<void>;

  constructor(
    private readonly leader: Leader,
    private readonly prefix: string,
  ) {}

  add(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    this.following ??= this.follow();
    return () => this.watchers.delete(watcher);
  }

  /** Keeps an append's echo from waking anybody, unless it fails: then it may be stored unknown to its writer. */
  async quietly<T>(events: readonly { id: string }[], append: () => Promise<T>): Promise<T> {
    if (this.following) for (const { id } of events) this.own.add(id);
    try {
      return await append();
    } catch (error) {
      for (const { id } of events) this.own.delete(id);
      throw error;
    }
  }

  stop(): void {
    this.stopped.abort();
  }

  private async follow(): Promise<void> {
    const { signal } = this.stopped;
    while (!signal.aborted) {
      // An outage reaches users through their own calls; here it only means trying again.
      await this.followOneSession().catch(() => {});
      this.heads = undefined;
      await sleep(RESUBSCRIBE_MS, undefined, { signal }).catch(() => {});
    }
  }

  private async followOneSession(): Promise<void> {
    const session = await this.leader.session();
    const position = (await session.lastInLog())?.position;
    const heads = (this.heads = new HeardHeads(session, this.prefix, Number(position?.commit ?? -1)));
    // Whatever came before that position may have been missed, and all after it will be heard.
    this.own.clear();
    this.wake();
    await session.follow({ prefix: this.prefix, after: position }, (event) => {
      heads.hear(event);
      if (!this.own.delete(event.id)) this.wake(event.stream.slice(this.prefix.length));
    });
  }

  private wake(stream?: string): void {
    for (const watcher of this.watchers) watcher(stream);
  }
}
