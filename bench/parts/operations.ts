import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { castlogSchema } from '../../src/api/schema';
import { startContender } from '../contenders/processes';
import {
  copyInEventStore,
  copyOf,
  FIRST_RULESET,
  RULESET_IDS,
  smallAndLarge,
  type Table,
} from '../data/datasets';
import type { Sample } from '../data/player';
import { withConnection } from '../load/connection';
import { loadAll } from '../load/requests';
import { COPIES, otherMutations, ruleCommand } from '../operations/mutations';
import { READS, SHEET } from '../operations/reads';
import { Seat, type Operation, type Timed } from '../operations/seat';
import { SUBSCRIPTIONS } from '../operations/subscriptions';
import { figure, judge, median, printTable, ratios, skip, timed } from '../report';
import { wanted, type Settings } from '../settings';

const SAMPLES_A_ROUND = 6;
const WARM_UP_SAMPLES = 10;
/** A slow operation gets fewer samples. */
const MOST_MS = 1000;
const MOST_GROWTH = 1.2;
const MOST_CASTS = 2;
const TEN_YEARS = 10 * 365 * 24 * 60;

type Lane = () => Timed | Promise<Timed>;

interface Timing {
  readonly ruleset: string;
  readonly operation: Operation;
  readonly small: number;
  readonly large: number;
  /** The large campaign's time over the small one's, sample by sample. */
  readonly growth: number;
  /** For a command of the rules: its time over that of a cast in the first ruleset. */
  readonly inCasts?: number;
}

/** Times several things in turn, and gives the samples of each. */
async function sample(count: number, lanes: readonly Lane[]): Promise<number[][]> {
  const samples = lanes.map((prepare) => ({ prepare, times: [] as number[] }));
  const end = performance.now() + MOST_MS;
  let turn = 0;
  for (; turn < WARM_UP_SAMPLES + count && performance.now() < end; turn++) {
    for (const { prepare, times } of turn % 2 ? samples.toReversed() : samples)
      times.push(await timed(await prepare()));
  }
  return samples.map(({ times }) => times.slice(Math.min(WARM_UP_SAMPLES, Math.floor(turn / 2))));
}

/** Among hundreds of figures some miss by chance, so one that misses has more samples added to those that it has. */
async function compare({ rounds }: Settings, { wholeLog, mostTurns }: Operation, lanes: readonly Lane[]) {
  const figures = ([few = [], many = [], casts]: number[][]) => ({
    small: median(few),
    large: median(many),
    growth: median(ratios(many, few)),
    inCasts: casts && median(ratios(few, casts)),
  });
  const first = await sample(mostTurns ? mostTurns - WARM_UP_SAMPLES : SAMPLES_A_ROUND * rounds, lanes);
  const { growth, inCasts = 1 } = figures(first);
  const misses = !wholeLog && !mostTurns && (growth > MOST_GROWTH || inCasts > MOST_CASTS);
  const more = misses ? await sample(4 * SAMPLES_A_ROUND * rounds, lanes) : [];
  return figures(first.map((times, lane) => [...times, ...(more[lane] ?? [])]));
}

/** The commands of the rules of which every one of these tables has a sample, with an outcome that all share if there is one. */
function ruleCommands(tables: readonly Table[]): Operation[] {
  const inAll = (matches: (sample: Sample) => boolean) =>
    tables.every(({ samples }) => samples.some(matches));
  const samples = tables[0]?.samples ?? [];
  const shared = samples.filter(({ outcome }) => inAll((sample) => sample.outcome === outcome));
  return [...new Set(samples.map(({ step }) => step.type))]
    .filter((type) => inAll(({ step }) => step.type === type))
    .map((type) => ruleCommand(type, shared.find(({ step }) => step.type === type)?.outcome));
}

interface Sitting {
  readonly ruleset: string;
  readonly store: string;
  /** The small campaign, then the large one. */
  readonly tables: readonly Table[];
  /** Where the cast is made with which each command is compared. */
  readonly yardstick?: Table;
  readonly operations: readonly Operation[];
}

async function timeAll(settings: Settings, { ruleset, store, tables, yardstick, operations }: Sitting) {
  const server = await startContender(
    settings,
    'castlog',
    store,
    '--reply-cache=0',
    '--webhook-allow-hosts=127.0.0.1',
  );
  await loadAll(server, tables);
  const timings: Timing[] = [];
  await withConnection(server.port, async (client) => {
    const seats = tables.map((table) => new Seat(table, client, server.port));
    const caster = yardstick && new Seat(yardstick, client, server.port);
    for (const operation of operations) {
      const lanes: Lane[] = seats.map((seat) => () => operation.prepare(seat));
      if (caster && operation.ofTheRules)
        lanes.push(() => caster.change().then(() => caster.command(yardstick.cycle[0])));
      const figures = await compare(settings, operation, lanes).catch((cause: unknown) => {
        throw new Error(`${operation.name} failed in ${ruleset}.`, { cause });
      });
      timings.push({ ruleset, operation, ...figures });
    }
  });
  await server.stop();
  return timings;
}

async function skipTenYears(settings: Settings): Promise<void> {
  const rows: string[][] = [];
  for (const ruleset of RULESET_IDS.filter((id) => wanted(settings, `${id} ten years`))) {
    const dataset = await smallAndLarge(settings.seed, ruleset);
    const server = await startContender(settings, 'castlog', copyOf(dataset));
    await withConnection(server.port, async (client) => {
      const seat = new Seat(dataset.small, client, server.port);
      const now = await seat.change();
      const skipTime = seat.command({ type: 'advanceClock', input: { minutes: TEN_YEARS } });
      const { events } = await skipTime();
      const [times = []] = await sample(settings.rounds, [
        () =>
          seat
            .rewind(now)()
            .then(() => skipTime),
      ]);
      rows.push([ruleset, figure(median(times)), String(events.length)]);
    });
    await server.stop();
  }
  printTable('Skipping ten game years', ['Ruleset', 'ms', 'Events written'], rows);
}

function judgeWorst(
  work: string,
  timings: readonly Timing[],
  measure: (timing: Timing) => number,
  atMost: number,
) {
  const [worst] = timings.toSorted((a, b) => measure(b) - measure(a));
  if (!worst) return;
  const within = timings.filter((timing) => measure(timing) <= atMost).length;
  const summary = `${within} of ${timings.length} within, median ${figure(median(timings.map(measure)))}×`;
  judge(`${work} (${summary}; the worst is ${worst.operation.name} in ${worst.ruleset})`, [measure(worst)], {
    atMost,
  });
}

function reportMissing(timings: readonly Timing[]): void {
  const schema = castlogSchema();
  const missing = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]
    .flatMap((type) => Object.keys(type?.getFields() ?? {}).map((field) => `${type?.name}.${field}`))
    .filter((name) => !timings.some(({ operation }) => operation.name === name));
  judge(`Queries, mutations and subscriptions not timed ${missing.join(', ')}`, [missing.length], {
    atMost: 0,
    unit: '',
  });
}

function printTimings(store: string, timings: readonly Timing[]): void {
  printTable(
    `Each operation on ${store}, one at a time (ms; no reply reused)`,
    ['Ruleset', 'Operation', '1,000 events', '100,000 events', 'Growth', 'Against a cast'],
    timings.map(({ ruleset, operation, small, large, growth, inCasts }) => [
      ruleset,
      operation.name + (operation.wholeLog ? ' (whole log)' : ''),
      figure(small),
      large ? figure(large) : '',
      growth ? `${figure(growth)}×` : '',
      inCasts ? `${figure(inCasts)}×` : '',
    ]),
  );
}

/** Every query, mutation and subscription, on a small and a large campaign of each ruleset, and on both stores. */
export async function operations(settings: Settings): Promise<void> {
  const receiver = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const receiverUrl = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`;
  const onSqlite: Timing[] = [];
  const onEventStore: Timing[] = [];
  const timedOnce: Timing[] = [];
  for (const ruleset of RULESET_IDS) {
    const dataset = await smallAndLarge(settings.seed, ruleset);
    const { small, large, other: yardstick } = dataset;
    const commands = ruleCommands([small, large]);
    const operations = (
      ruleset === FIRST_RULESET
        ? [SHEET, ...READS, ...SUBSCRIPTIONS, ...otherMutations(receiverUrl), ...commands, ...COPIES]
        : [SHEET, ...commands]
    ).filter(({ name }) => wanted(settings, `${ruleset} ${name}`));
    if (operations.length === 0) continue;
    onSqlite.push(
      ...(await timeAll(settings, {
        ruleset,
        store: copyOf(dataset),
        tables: [small, large],
        yardstick,
        operations,
      })),
    );

    // Random play may give a rare command its moment in only one of the two.
    for (const table of [small, large]) {
      const rare = ruleCommands([table]).filter(
        ({ name }) => wanted(settings, `${ruleset} ${name}`) && !commands.some((each) => each.name === name),
      );
      if (rare.length > 0)
        timedOnce.push(
          ...(await timeAll(settings, {
            ruleset,
            store: copyOf(dataset),
            tables: [table],
            operations: rare,
          })),
        );
    }

    // A store knows nothing of rulesets, so EventStoreDB gets each operation once, and only one large campaign.
    const untimed = operations.filter(
      ({ name }) => !onEventStore.some(({ operation }) => operation.name === name),
    );
    if (!settings.eventStoreUrl || untimed.length === 0) continue;
    const tables = ruleset === FIRST_RULESET ? [small, large] : [small];
    const store = await copyInEventStore({ ...dataset, tables }, settings.eventStoreUrl);
    onEventStore.push(...(await timeAll(settings, { ruleset, store, tables, operations: untimed })));
  }
  receiver.close();
  receiver.closeAllConnections();

  printTimings('SQLite', onSqlite);
  if (timedOnce.length > 0) printTimings('SQLite, in one campaign of either size', timedOnce);
  if (settings.eventStoreUrl) printTimings('EventStoreDB', onEventStore);
  else skip('Each operation on EventStoreDB', 'EVENTSTORE_URL is not set');
  await skipTenYears(settings);
  const bounded = onSqlite.filter(({ operation }) => !operation.wholeLog && !operation.ofThePast);
  judgeWorst(
    'Any command or present-day read at 100,000 events, against 1,000',
    bounded,
    ({ growth }) => growth,
    MOST_GROWTH,
  );
  const commands = onSqlite.filter(({ inCasts }) => inCasts);
  judgeWorst(
    "Any ruleset's command, against a spell-points cast",
    commands,
    ({ inCasts = NaN }) => inCasts,
    MOST_CASTS,
  );
  if (!settings.only) reportMissing([...onSqlite, ...timedOnce]);
}
