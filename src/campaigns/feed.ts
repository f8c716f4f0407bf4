import { setTimeout as pause } from 'node:timers/promises';
import type { LoggedEvent } from '../../projections/entry';
import { hasCode } from '../../schema/errors';
import { requireUnrevoked, type Caller } from '../access/caller';
import type { CampaignView } from '../access/view';
import type { Campaign } from './campaign';

const OUTAGE_RETRY_MS = 500;

export type Reader = Pick<Caller, 'keyring' | 'tokenId' | 'role'>;

/** Ends a feed from within `pick`. */
export const END = Symbol('end');

export interface FeedOptions<Item> {
  /** Delivered before any event. */
  readonly first?: Item;
  /** Asked at each event, seen or not. The feed ends once it is false. */
  readonly lasts?: (view: CampaignView) => boolean;
}

/**
 * A cursor over a campaign's log, from `position` on. It reads only when pulled and holds nothing but its place, which
 * gives resuming and back-pressure. `pick` gets each event that the reader may see, and returns what to deliver, if anything.
 */
export class Feed<Item> implements AsyncIterableIterator<Item> {
  private open = true;
  private wake: (() => void) | undefined;
  private unlisten: (() => void)[] | undefined;
  /** No revocation of the reader's token was acknowledged before the events up to here were recorded. */
  private clearedTo = 0;
  private first: Item | undefined;
  private end = Infinity;

  constructor(
    private readonly campaign: Campaign,
    private readonly reader: Reader,
    private position: number,
    private readonly pick: (event: LoggedEvent, view: CampaignView) => Item | typeof END | undefined,
    private readonly options: FeedOptions<Item> = {},
  ) {
    this.first = options.first;
  }

  /** Ends the feed just short of that position, where it would otherwise go on. */
  until(end: number): this {
    this.end = end;
    return this;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Item, undefined>> {
    try {
      const item = this.first ?? (await this.nextItem());
      this.first = undefined;
      return item === END ? await this.return() : { done: false, value: item };
    } catch (error) {
      await this.return();
      throw error;
    }
  }

  async return(): Promise<IteratorReturnResult<undefined>> {
    this.open = false;
    this.unlisten?.forEach((stop) => stop());
    this.wake?.();
    return { done: true, value: undefined };
  }

  private async nextItem(): Promise<Item | typeof END> {
    const { campaign, reader } = this;
    if (this.open && !this.unlisten) {
      this.unlisten = [campaign, reader.keyring].flatMap(
        (stream) => stream?.onChange(() => this.wake?.()) ?? [],
      );
      await this.throughOutages(() => Promise.all([campaign.catchUp(), reader.keyring?.catchUp()]));
    }
    while (this.open && this.position < this.end) {
      requireUnrevoked(reader);
      const { events } = campaign.log;
      const event = events[this.position];
      if (!event) await new Promise<void>((resolve) => (this.wake = resolve));
      else if (this.position >= this.clearedTo) {
        this.clearedTo = events.length;
        await this.throughOutages(() => reader.keyring?.lease.ensure());
      } else {
        this.position++;
        const view = campaign.view(reader.role === 'DM');
        if (this.options.lasts?.(view) === false) return END;
        const item = view.sees(event) ? this.pick(event, view) : undefined;
        if (item !== undefined) return item;
      }
    }
    return END;
  }

  private async throughOutages(check: () => Promise<unknown> | undefined): Promise<void> {
    while (this.open) {
      try {
        await check();
        return;
      } catch (error) {
        if (!hasCode(error, 'STORE_UNAVAILABLE')) throw error;
        await pause(OUTAGE_RETRY_MS, undefined, { ref: false });
      }
    }
  }
}
