import { setTimeout as pause } from 'node:timers/promises';
import type { CampaignLog } from '../../projections/log';
import { CastlogError } from '../../schema/errors';
import { TimeSlice } from '../event-loop/politely';
import type { FollowedStream } from '../store/followed-stream';
import { Draft } from './draft';
import type { Order, Receipt } from './order';
import { OrderQueue, type Waiting } from './order-queue';

const MAX_ATTEMPTS = 50;

/** The one writer of a campaign in this process. Commands that wait together share one durable commit. */
export class Writer {
  private readonly queue = new OrderQueue((batch) => this.commit(batch));

  constructor(private readonly campaign: FollowedStream & { readonly log: CampaignLog }) {}

  submit<Report>(order: Order<Report>): Promise<Receipt<Report>> {
    return this.queue.submit(order);
  }

  /** Nobody is answered before the commit that their answer rests on is durable, or the state known to be current. */
  private async commit(batch: readonly Waiting[]): Promise<void> {
    const { campaign } = this;
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const { revision } = campaign;
      const draft = new Draft(campaign.log);
      const answers: (() => void)[] = [];
      const slice = new TimeSlice();
      for (const { order, resolve, reject } of batch) {
        if (slice.isOver) await slice.waitForNext();
        try {
          const receipt = await draft.decide(order);
          answers.push(() => resolve(receipt()));
        } catch (error) {
          answers.push(() => reject(error));
        }
      }
      if (draft.events.length === 0 && attempt === 1) await campaign.catchUp();
      const holds =
        draft.events.length > 0
          ? await campaign.tryAppend(revision, draft.events)
          : campaign.revision === revision;
      if (holds) return answers.forEach((answer) => answer());
      if (attempt > 2) await pause(Math.random() * attempt).then(() => campaign.catchUp());
    }
    throw new CastlogError(
      'STORE_UNAVAILABLE',
      'Other instances kept writing to this campaign first. Nothing was written; try again.',
    );
  }
}
