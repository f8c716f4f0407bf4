import { setTimeout as pause } from 'node:timers/promises';
import { endOfTurn, othersCaughtUp } from '../event-loop/in-step';
import type { Order, Receipt } from './order';

const MAX_COMMANDS_IN_A_COMMIT = 256;
const LONGEST_GATHERING_MS = 5;

export interface Waiting {
  readonly order: Order;
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

/** Hands a campaign's orders to `commit` in batches, one batch at a time. */
export class OrderQueue {
  private readonly waiting: Waiting[] = [];
  private draining = false;
  /** How many orders were under way when the last commit ended, and until when as many are worth waiting for. */
  private crowd = { size: 0, until: 0 };
  private onCrowded: (() => void) | undefined;

  constructor(private readonly commit: (batch: readonly Waiting[]) => Promise<void>) {}

  submit<Report>(order: Order<Report>): Promise<Receipt<Report>> {
    return new Promise((resolve, reject) => {
      const size = this.waiting.push({ order, resolve: resolve as Waiting['resolve'], reject });
      if (size >= this.crowd.size) this.onCrowded?.();
      if (!this.draining) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.draining = true;
    while (this.waiting.length > 0) {
      await this.gather();
      const batch = this.takeBatch();
      const began = performance.now();
      await this.commit(batch).catch((error: unknown) => batch.forEach(({ reject }) => reject(error)));
      const ended = performance.now();
      const until = ended + Math.min(ended - began, LONGEST_GATHERING_MS);
      this.crowd = { size: Math.min(batch.length + this.waiting.length, MAX_COMMANDS_IN_A_COMMIT), until };
      // A batch that writes nothing may not have let other requests in.
      await endOfTurn();
    }
    this.draining = false;
  }

  /**
   * Busy senders would settle into two groups that take turns, each paying for a commit. So those who missed one wait
   * for those whom it answered, though for no longer than it took. A lone sender never waits.
   */
  private async gather(): Promise<void> {
    const patience = Math.floor(this.crowd.until - performance.now());
    if (patience > 0 && this.waiting.length < this.crowd.size) {
      await new Promise<void>((resolve) => {
        this.onCrowded = resolve;
        void pause(patience).then(resolve);
      });
    }
    await othersCaughtUp();
  }

  private takeBatch(): Waiting[] {
    const loner = this.waiting.findIndex(({ order }) => order.alone || order.dryRun);
    const together = loner < 0 ? Infinity : Math.max(1, loner);
    return this.waiting.splice(0, Math.min(together, MAX_COMMANDS_IN_A_COMMIT));
  }
}
