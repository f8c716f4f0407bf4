import { figure, median, percent, printTable, ratios, spread } from './report';
import type { Settings } from './settings';
import type { Server } from './contenders/processes';

/** What one turn did, and how long the part that counts took. */
export interface Turn {
  readonly operations: number;
  readonly milliseconds: number;
}

export interface Runner {
  readonly title: string;
  /** Absent if the work is done in the benchmark's own process. */
  readonly server?: Server;
  turn(seconds: number): Promise<Turn>;
}

const WARM_UP_OPERATIONS = 30_000;
const LONGEST_WARM_UP_MS = 30_000;

/** V8 optimises code by how often it has run, so all go on until the slowest has done enough. */
async function warmUp(runners: readonly Runner[], seconds: number): Promise<void> {
  const done = runners.map(() => 0);
  const end = performance.now() + LONGEST_WARM_UP_MS;
  while (Math.min(...done) < WARM_UP_OPERATIONS && performance.now() < end) {
    const turns = await Promise.all(runners.map(({ turn }) => turn(seconds)));
    turns.forEach(({ operations }, index) => (done[index] = (done[index] ?? 0) + operations));
  }
}

async function measure({ server, turn }: Runner, seconds: number) {
  const before = await server?.usage();
  const ownBefore = process.cpuUsage();
  const start = performance.now();
  const { operations, milliseconds } = await turn(seconds);
  const elapsed = performance.now() - start;
  const { user, system } = process.cpuUsage(ownBefore);
  const cpuMs = ((await server?.usage())?.cpuMs ?? 0) - (before?.cpuMs ?? 0);
  return {
    rate: (1000 * operations) / milliseconds,
    cpuMicroseconds: (1000 * cpuMs) / operations,
    generatorLoad: (user + system) / 1000 / elapsed,
  };
}

/** Runs the contenders in turn, round after round, and gives the first one's lead over each in every round. */
export async function race(
  settings: Settings,
  title: () => Promise<string> | string,
  runners: readonly Runner[],
) {
  const lanes = runners.map((runner) => ({ runner, turns: [] as Awaited<ReturnType<typeof measure>>[] }));
  await warmUp(runners, settings.seconds);
  for (let round = 0; round < settings.rounds; round++) {
    for (const { runner, turns } of round % 2 ? lanes.toReversed() : lanes)
      turns.push(await measure(runner, settings.seconds));
  }
  const rates = lanes.map(({ turns }) => turns.map(({ rate }) => rate));
  const leads = rates.map((theirs) => ratios(rates[0] ?? [], theirs));
  printTable(
    await title(),
    ['Contender', 'A second', "Castlog's lead", 'Server CPU for each', 'Load generator busy'],
    lanes.map(({ runner, turns }, index) => [
      runner.title,
      figure(median(rates[index] ?? [])),
      index > 0 ? spread(leads[index] ?? []) : '',
      runner.server ? `${figure(median(turns.map((each) => each.cpuMicroseconds)))} µs` : '',
      percent(median(turns.map((each) => each.generatorLoad))),
    ]),
  );
  return leads;
}

/** Each client works without a pause until the time is up. `work` says whether what it did counts. */
export async function flatOut<Client>(
  clients: readonly Client[],
  seconds: number,
  work: (client: Client) => Promise<boolean>,
): Promise<Turn> {
  const start = performance.now();
  let operations = 0;
  await Promise.all(
    clients.map(async (client) => {
      while (performance.now() < start + 1000 * seconds) if (await work(client)) operations++;
    }),
  );
  return { operations, milliseconds: performance.now() - start };
}

/** Repeats a burst, which times its own part that counts, until the time is up. */
export async function inBursts(seconds: number, burst: () => Promise<Turn>): Promise<Turn> {
  const total = { operations: 0, milliseconds: 0 };
  for (const end = performance.now() + 1000 * seconds; performance.now() < end;) {
    const { operations, milliseconds } = await burst();
    total.operations += operations;
    total.milliseconds += milliseconds;
  }
  return total;
}
