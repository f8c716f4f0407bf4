import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { NO_STREAM, type Revision } from '../event-store';
import type { Session } from './session';
import type { Sighting } from './wire';

const MAX_STREAMS = 20_000;
/** A subscription that lags by more than this is not waited for. */
const LAG_PATIENCE_MS = 50;

interface Head {
  revision: Revision;
  /** Whether it has been read since the subscription began to keep it. */
  isSeeded: boolean;
}

/**
 * Streams' heads, as one session's subscription hears them move. They are current once the subscription has
 * reached the end of the leader's log, so one read of that end serves all who wait, whatever their streams.
 */
export class HeardHeads {
  private readonly heads = new LRUCache<string, Head>({ max: MAX_STREAMS });
  private onHeard?: () => void;
  private lastCheck: Promise<unknown> = Promise.resolve();
  private nextCheck?: Promise<boolean>;

  constructor(
    private readonly session: Session,
    private readonly prefix: string,
    private heardTo: number,
  ) {}

  hear({ stream, revision, position }: Sighting): void {
    const head = this.heads.peek(stream);
    if (head) head.revision = Math.max(head.revision, revision);
    this.heardTo = position;
    this.onHeard?.();
  }

  /** Falls back on `read`, which asks the leader about this stream alone. */
  async head(name: string, read: () => Promise<Revision>): Promise<Revision> {
    const isCurrent = this.heads.get(name)?.isSeeded && (await this.sharedCheck());
    const head = this.heads.get(name) ?? { revision: NO_STREAM, isSeeded: false };
    if (isCurrent && head.isSeeded) return head.revision;
    // Kept from before the read, so that it misses no event that lands meanwhile.
    this.heads.set(name, head);
    const revision = await read();
    head.revision = Math.max(head.revision, revision);
    head.isSeeded = true;
    return revision;
  }

  /** A check that is under way began too early to vouch for a new caller, who joins the next. */
  private sharedCheck(): Promise<boolean> {
    this.nextCheck ??= this.lastCheck.then(async () => {
      await nextTurn();
      this.nextCheck = undefined;
      return this.reachLogEnd().catch(() => false);
    });
    return (this.lastCheck = this.nextCheck);
  }

  private async reachLogEnd(): Promise<boolean> {
    const last = await this.session.lastInLog();
    if (!last || last.position.commit <= this.heardTo) return true;
    // The subscription never hears other programs' events, so it cannot be seen to pass one.
    if (!last.streamId.startsWith(this.prefix)) return false;
    return new Promise((resolve) => {
      const patience = setTimeout(resolve, LAG_PATIENCE_MS, false);
      this.onHeard = () => {
        if (this.heardTo < last.position.commit) return;
        clearTimeout(patience);
        resolve(true);
      };
    });
  }
}
