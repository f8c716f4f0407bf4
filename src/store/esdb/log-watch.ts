import { setTimeout as sleep } from 'node:timers/promises';
import type { Watcher } from '../event-store';
import type { Leader } from './leader';

const RESUBSCRIBE_MS = 250;

/** Wakes the watchers when others append. It hears every event of the installation, so it subscribes only while it has any. */
export class LogWatch {
  private readonly watchers = new Set<Watcher>();
  /** The ids of this process's events that the subscription has yet to echo. */
  private readonly own = new Set<string>();
  private following?: AbortController;
  private closed = false;

  constructor(
    private readonly leader: Leader,
    private readonly prefix: string,
  ) {}

  add(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    if (!this.following && !this.closed) void this.follow((this.following = new AbortController()).signal);
    return () => {
      if (this.watchers.delete(watcher) && this.watchers.size === 0) this.stop();
    };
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

  close(): void {
    this.closed = true;
    this.stop();
  }

  private stop(): void {
    this.following?.abort();
    this.following = undefined;
    this.own.clear();
  }

  private async follow(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // An outage reaches users through their own calls; here it only means trying again.
      await this.followOneSession(signal).catch(() => {});
      await sleep(RESUBSCRIBE_MS, undefined, { signal }).catch(() => {});
    }
  }

  private async followOneSession(signal: AbortSignal): Promise<void> {
    const session = await this.leader.session();
    const position = await session.endOfLog();
    if (signal.aborted) return;
    // Whatever came before that position may have been missed, and all after it will be heard.
    this.own.clear();
    this.wake();
    await session.follow(this.prefix, position, signal, ({ id, stream }) => {
      if (!this.own.delete(id)) this.wake(stream.slice(this.prefix.length));
    });
  }

  private wake(stream?: string): void {
    for (const watcher of this.watchers) watcher(stream);
  }
}
