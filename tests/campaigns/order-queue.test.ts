import { OrderQueue } from '../../src/campaigns/order-queue';
import { Random } from '../play/random';
import { Scheduler } from '../simulation/scheduler';

jest.mock('node:timers/promises', () => {
  const sleep = (ms) => require('../simulation/scheduler').Scheduler.current.sleep(ms);
  return { setTimeout: sleep, setImmediate: () => sleep(0) };
});

afterEach(() => jest.restoreAllMocks());

/** Runs senders in virtual time against commits of 20 ms, and gives each commit's senders and its wait for the last. */
async function commitsOf(senders) {
  const scheduler = (Scheduler.current = new Scheduler(new Random(1)));
  jest.spyOn(performance, 'now').mockImplementation(() => scheduler.now);
  const commits = [];
  let lastEnded = 0;
  const queue = new OrderQueue(async (batch) => {
    commits.push({
      senders: batch.map(({ order }) => order.commandId).join(''),
      idle: scheduler.now - lastEnded,
    });
    await scheduler.sleep(20);
    lastEnded = scheduler.now;
    for (const { resolve } of batch) resolve({ refusals: [] });
  });
  for (const { name, from = 0, times, alone = false } of senders) {
    void scheduler.sleep(from).then(async () => {
      for (let sent = 0; sent < times; sent++) {
        await queue.submit({ commandId: name, alone });
        await scheduler.sleep(1);
      }
    });
  }
  await scheduler.run();
  return commits;
}

test('senders who start out of step come to share their commits', async () => {
  const commits = await commitsOf([
    { name: 'a', times: 4 },
    { name: 'b', from: 10, times: 3 },
  ]);
  expect(commits.map(({ senders }) => senders)).toEqual([
    'a',
    'ba',
    ...Array(2).fill(expect.stringMatching(/ab|ba/)),
  ]);
});

test('a lone sender never waits, and nobody waits long for one who has left', async () => {
  for (const { idle } of await commitsOf([{ name: 'a', times: 5 }])) expect(idle).toBeLessThan(3);
  const [, second, third] = await commitsOf([
    { name: 'a', times: 1 },
    { name: 'b', from: 10, times: 2 },
  ]);
  expect(second.idle).toBeLessThan(7);
  expect(third.idle).toBeLessThan(3);
});

test('an order that reads the log has a commit to itself, in its turn', async () => {
  const commits = await commitsOf(
    ['a', 'b', 'c', 'X', 'd', 'e'].map((name, index) => ({
      name,
      from: 3 * index,
      times: 1,
      alone: name === 'X',
    })),
  );
  expect(commits.map(({ senders }) => senders)).toEqual(['a', 'bc', 'X', 'de']);
});

test('orders that follow one another and write nothing still let the event loop turn', async () => {
  const scheduler = (Scheduler.current = new Scheduler(new Random(1)));
  const moments = new Set();
  const queue = new OrderQueue(async ([{ resolve }]) => {
    moments.add(scheduler.now);
    resolve({ refusals: [] });
  });
  void scheduler.sleep().then(async () => {
    for (let sent = 0; sent < 10; sent++) await queue.submit({ dryRun: true }).then().then();
  });
  await scheduler.run();
  expect(moments.size).toBe(10);
});
