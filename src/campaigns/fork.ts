import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { RecordedEvent } from '../../projections/log';
import type { ForkCampaign } from '../../schema/campaign-commands';
import type { Author } from '../../schema/command-record';
import { CampaignForked, CasterVisibilitySet } from '../../schema/events';
import { politely } from '../event-loop/politely';
import type { Campaign } from './campaign';
import type { Campaigns, Founded } from './campaigns';
import { unknownEvent } from './history';

const QUOTED_UUID = /"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"/g;

/** Ids are unique to their campaign, so a copy gets new ones for its events, casters and sessions. */
export async function withNewIds(events: readonly RecordedEvent[]) {
  const renamed = new Map<string, string>();
  const rename = (id: string) => renamed.has(`"${id}"`) || renamed.set(`"${id}"`, `"${randomUUID()}"`);
  const copies: RecordedEvent[] = [];
  await politely(0, events.length, (index) => {
    const { id, data } = events[index] as RecordedEvent & { data: { sessionId?: string } };
    for (const each of [id, data.casterId, data.sessionId]) if (each !== undefined) rename(each);
  });
  const translate = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value).replace(QUOTED_UUID, (id) => renamed.get(id) ?? id));
  await politely(0, events.length, (index) => void copies.push(translate(events[index] as RecordedEvent)));
  return { copies, translate };
}

async function firstEvents(campaign: Campaign, count: number): Promise<RecordedEvent[]> {
  const pages: (readonly RecordedEvent[])[] = [];
  for await (const page of campaign.stored(count)) pages.push(page);
  return pages.flat();
}

export async function forkCampaign(
  campaigns: Campaigns,
  { campaign, author, commandId }: { campaign: Campaign; author: Author; commandId: string | undefined },
  input: z.infer<typeof ForkCampaign>,
): Promise<Founded> {
  const { log } = campaign;
  const point = input.asOf === undefined ? log.events.at(-1) : log.event(input.asOf);
  if (!point) return { refusals: [unknownEvent(input.asOf ?? '')] };
  const { end, after } = point.version.commit;
  return campaigns.found(
    campaign.id,
    { commandId, author, step: { type: 'forkCampaign', input } },
    async () => {
      const { copies, translate } = await withNewIds(await firstEvents(campaign, end));
      // Who is hidden now is hidden in the copy, however far back it starts.
      const toggled = new Set(
        log.events
          .slice(end)
          .flatMap(({ type, data }) => (type === CasterVisibilitySet.type && data.casterId) || []),
      );
      const hiding = [...toggled]
        .filter((id) => translate(id) !== id)
        .map((id) =>
          CasterVisibilitySet(
            { id: translate(id), clock: after.state.clock },
            { hidden: log.hidden.get(id) === true },
          ),
        );
      return { past: copies, opening: [CampaignForked(after.state, { name: input.name }), ...hiding] };
    },
  );
}
