import { ok } from 'node:assert';
import { randomUUID } from 'node:crypto';
import { EventStoreDBClient, jsonEvent, NO_STREAM, type AppendExpectedRevision } from '@eventstore/db-client';
import { startContender, type Server } from '../contenders/processes';
import { copyInEventStore, fiftyTables, type Table } from '../data/datasets';
import { withConnections } from '../load/connection';
import { loadAll } from '../load/requests';
import { Inbox, Subscriber } from '../load/subscriber';
import { CLIENTS, commandsOnly } from '../load/workloads';
import { flatOut, race, type Runner } from '../race';
import { judge, skip } from '../report';
import { wanted, type Settings } from '../settings';

const CAMPAIGNS = 8;
/** The server keeps a timer for two seconds after each append, so a short turn would mostly pay for the other's. */
const LONGER = 4;
const ALONE = 'Commands on EventStoreDB, with nobody listening';
const FOLLOWED = 'Commands on EventStoreDB, with a subscriber to each campaign';
const WORK = 'Commands through GraphQL on 8 campaigns, against the bare EventStoreDB client on 8 streams';

/** Appends one event a call, at exact revisions, so each stream has one append under way. */
function bareClient(client: EventStoreDBClient, data: Record<string, unknown>): Runner {
  const streams = Array.from({ length: CAMPAIGNS }, () => ({
    name: `bench_bare-${randomUUID()}`,
    expectedRevision: NO_STREAM as AppendExpectedRevision,
  }));
  return {
    title: 'The bare client, one event a call',
    turn: (seconds) =>
      flatOut(streams, seconds, async (stream) => {
        const event = jsonEvent({ type: 'SpellCast', data });
        const result = await client.appendToStream(stream.name, event, {
          expectedRevision: stream.expectedRevision,
        });
        stream.expectedRevision = result.nextExpectedRevision;
        return result.success;
      }),
  };
}

/** An instance that has subscribers also follows the store's log, and checks their tokens at each event. */
async function followEach({ port }: Server, tables: readonly Table[]): Promise<Subscriber[]> {
  const subscribers = await Promise.all(
    tables.map(({ playerToken }) => Subscriber.connect(port, playerToken)),
  );
  for (const [index, { id }] of tables.entries())
    subscribers[index]?.subscribe(
      'feed',
      `subscription { castEvents(campaignId: "${id}") { id summary } }`,
      {},
    );
  return subscribers;
}

async function hold(settings: Settings, url: string, followed: boolean): Promise<number[]> {
  const dataset = await fiftyTables(settings.seed);
  const tables = dataset.tables.slice(0, CAMPAIGNS);
  const server = await startContender(
    settings,
    'castlog',
    await copyInEventStore({ ...dataset, tables }, url),
  );
  await loadAll(server, tables);
  const subscribers = followed ? await followEach(server, tables) : [];
  const inboxes = subscribers.map((subscriber) => new Inbox([subscriber]));
  const work = commandsOnly(tables, settings.seed);
  const client = EventStoreDBClient.connectionString(url);
  const [, lead = []] = await race(
    { ...settings, seconds: LONGER * settings.seconds },
    () => (followed ? FOLLOWED : ALONE),
    [
      {
        title: 'Castlog, 32 clients on 8 campaigns',
        server,
        turn: (seconds) => withConnections(server.port, CLIENTS, (clients) => work(clients, seconds)),
      },
      bareClient(client, tables[0]?.cycle[0].input ?? {}),
    ],
  );
  for (const inbox of inboxes)
    for (const message of await inbox.take(100)) ok(message.includes('"summary"'), message.toString());
  for (const { socket } of subscribers) socket.terminate();
  await Promise.all([server.stop(), client.dispose()]);
  return lead;
}

export async function eventStore(settings: Settings): Promise<void> {
  const url = settings.eventStoreUrl;
  if (!url) return skip(WORK, 'EVENTSTORE_URL is not set');
  if (wanted(settings, ALONE)) judge(WORK, await hold(settings, url, false), { atLeast: 1 });
  if (wanted(settings, FOLLOWED)) await hold(settings, url, true);
}
