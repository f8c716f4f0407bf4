import { LRUCache } from 'lru-cache';
import { endOfTurn } from '../../event-loop/in-step';
import { NO_STREAM, type Revision } from '../event-store';
import type { Session } from './session';
import type { Position } from './wire';

const MAX_STREAMS = 20_000;
/** A longer backlog costs more than asking about each stream again. */
const MAX_BACKLOG = 100;

interface Head {
  revision: Revision;
  /** Whether its stream has been read since it began to be kept. */
  isSeeded: boolean;
}

/**
 * Streams' heads, as far as one session has read the server's log. Reading what the log has gained brings them all up
 * to date, so one call serves all who wait, whatever their streams.
 */
export class SharedHeads {
  private readonly heads = new LRUCache<string, Head>({ max: MAX_STREAMS });
  private lastCheck: Promise<unknown> = Promise.resolve();
  private nextCheck?: { askers: number; readonly isCurrent: Promise<boolean> };

  constructor(
    private readonly session: Session,
    private readTo: Position | undefined,
  ) {}

  /** Falls back on `read`, which asks about this stream alone. */
  async head(name: string, read: () => Promise<Revision>): Promise<Revision> {
    const isCurrent = this.heads.get(name)?.isSeeded && (await this.joinCheck());
    const head = this.heads.get(name) ?? { revision: NO_STREAM, isSeeded: false };
    if (isCurrent && head.isSeeded) return head.revision;
    // Kept from before the read, so that it misses no event that lands meanwhile.
    this.heads.set(name, head);
    const revision = await read();
    head.revision = Math.max(head.revision, revision);
    head.isSeeded = true;
    return revision;
  }

  /** A check that is under way began too early to vouch for a new caller, who joins the next. One alone gains nothing by it. */
  private joinCheck(): Promise<boolean> {
    const check = (this.nextCheck ??= {
      askers: 0,
      isCurrent: this.lastCheck.then(endOfTurn).then((): Promise<boolean> | boolean => {
        this.nextCheck = undefined;
        return check.askers > 1 && this.readOn().catch(() => false);
      }),
    });
    check.askers++;
    return (this.lastCheck = check.isCurrent);
  }

  /** Says whether it reached the log's end. If not, it starts afresh from there. */
  private async readOn(): Promise<boolean> {
    const backlog = await this.session.logFrom(this.readTo, MAX_BACKLOG);
    if (backlog.length === MAX_BACKLOG) {
      this.readTo = await this.session.endOfLog();
      this.heads.clear();
      return false;
    }
    for (const { stream, revision, position } of backlog) {
      const head = this.heads.peek(stream);
      if (head) head.revision = Math.max(head.revision, revision);
      this.readTo = position;
    }
    return true;
  }
}
