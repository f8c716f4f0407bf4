import { setTimeout as pause } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { EventStore } from './event-store';
import type { FollowedStream } from './followed-stream';

const RETRY_MS = 500;

/**
 * The streams in use, within a bound on their weight. One that is dropped while a feed or a command still holds it
 * is found again, so a process never has two folds, or two writers, of one stream.
 */
export class StreamCache<Stream extends FollowedStream> {
  private readonly recent: LRUCache<string, { followed: Stream; weight: number }>;
  private readonly alive = new Map<string, WeakRef<Stream>>();
  private readonly collected = new FinalizationRegistry<string>((name) => {
    if (!this.alive.get(name)?.deref()) this.alive.delete(name);
  });
  private listeners = 0;
  private unwatch: (() => void) | undefined;
  private closed = false;

  constructor(
    private readonly store: EventStore,
    private readonly maxWeight: number,
    private readonly follow: (stream: string) => Stream,
  ) {
    this.recent = new LRUCache({ maxSize: maxWeight });
  }

  /** The fold as far as this process has it. */
  held(name: string): Stream {
    const entry = this.recent.get(name);
    const followed = entry?.followed ?? this.alive.get(name)?.deref() ?? this.begin(name);
    const weight = Math.min(this.maxWeight, Math.ceil(followed.weight) + 1);
    if (!entry || weight > entry.weight * 1.05) this.recent.set(name, { followed, weight }, { size: weight });
    return followed;
  }

  /** The fold with all that any process has acknowledged. */
  async current(name: string): Promise<Stream> {
    const followed = this.held(name);
    const known = followed.revision;
    await followed.catchUp();
    return followed.revision === known ? followed : this.held(name);
  }

  get gauges(): { loaded: number; listeners: number } {
    return { loaded: this.recent.size, listeners: this.listeners };
  }

  close(): void {
    this.closed = true;
    this.unwatch?.();
  }

  private begin(name: string): Stream {
    const followed = this.follow(name);
    followed.keepAwake = this.keepAwake;
    this.alive.set(name, new WeakRef(followed));
    this.collected.register(followed, name);
    return followed;
  }

  /** Only listeners need telling: every other reader checks for itself. So the store is watched only while there are any. */
  private readonly keepAwake = (): (() => void) => {
    if (this.listeners++ === 0 && !this.closed) {
      this.unwatch = this.store.watch((name) => {
        for (const each of name === undefined ? this.alive.keys() : [name]) this.wake(each);
      });
    }
    return () => {
      if (--this.listeners === 0) this.unwatch?.();
    };
  };

  private wake(name: string): void {
    const followed = this.alive.get(name)?.deref();
    if (this.closed || !followed?.listenerCount) return;
    followed.catchUp().catch(() => pause(RETRY_MS, undefined, { ref: false }).then(() => this.wake(name)));
  }
}
