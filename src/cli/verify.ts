import { Command } from 'commander';
import type { z } from 'zod';
import { AccessEvent } from '../../schema/access';
import { CampaignListed } from '../../schema/directory';
import { MigrationEvent } from '../../schema/migration';
import { WebhookEvent } from '../../schema/webhooks';
import { CAMPAIGN_STREAM_PREFIX } from '../campaigns/campaign';
import { checkLog, requireShape } from '../campaigns/check-log';
import { NO_STREAM, type EventStore, type StoredEvent } from '../store/event-store';
import { checkFormat } from '../store/followed-stream';
import { storeOption, withCastlog } from './options';
import { progressLine } from './progress';

/** The shapes of the streams that are not campaigns, by the first word of their names. */
const SHAPES: Readonly<Record<string, z.ZodType>> = {
  access: AccessEvent,
  directory: CampaignListed,
  webhooks: WebhookEvent,
  delivery: WebhookEvent,
  migration: MigrationEvent,
};

/** Returns how many events the stream holds, or throws its first fault. */
async function verifyStream(
  store: EventStore,
  stream: string,
  progress: (done: number) => void,
): Promise<number> {
  const pages: (readonly StoredEvent[])[] = [];
  for await (const page of store.read(stream, NO_STREAM)) pages.push(page.events);
  const events = pages.flat();
  for (const { metadata } of events) checkFormat(metadata);
  const shape = SHAPES[stream.split('-')[0] ?? ''];
  if (stream.startsWith(CAMPAIGN_STREAM_PREFIX))
    await checkLog(events.length, (index) => events[index], progress);
  else if (shape) for (const event of events) requireShape(shape, event);
  else throw new Error('Castlog keeps no stream of this name.');
  return events.length;
}

export const verifyCommand = new Command('verify')
  .description('read the whole store, check every event, and fold every campaign again')
  .addOption(storeOption())
  .action((options: { store: string }) =>
    withCastlog(options.store, async ({ store }) => {
      const streams = await store.streams();
      const show = progressLine();
      let events = 0;
      let faults = 0;
      for (const [index, stream] of streams.entries()) {
        try {
          events += await verifyStream(store, stream, (done) =>
            show(() => `Stream ${index + 1} of ${streams.length}, event ${done}`),
          );
        } catch (error) {
          faults++;
          console.log(`${stream}: ${error instanceof Error ? error.message : String(error)}`);
        }
      }
      if (faults > 0) throw new Error(`${faults} of ${streams.length} streams have a fault.`);
      console.log(`All ${events} events in ${streams.length} streams are sound.`);
    }),
  );
