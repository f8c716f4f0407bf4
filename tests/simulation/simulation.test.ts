import { randomUUID } from 'node:crypto';
import { TokenLease } from '../../src/access/token-lease';
import { CampaignView } from '../../src/access/view';
import { Context } from '../../src/api/context';
import { Campaign } from '../../src/campaigns/campaign';
import { Feed } from '../../src/campaigns/feed';
import * as casting from '../../src/rules/rulesets/adnd-spell-points/casting';
import { judge } from './model';
import { simulate } from './simulate';

jest.mock('node:timers/promises', () => {
  const sleep = (ms) => require('./scheduler').Scheduler.current.sleep(ms);
  return { setTimeout: sleep, setImmediate: () => sleep(0) };
});

// To run long: SEEDS=500 TURNS=100. To replay a failure: SEED=<its seed>, with the same TURNS.
const TURNS = Number(process.env.TURNS ?? 30);
const SEEDS = process.env.SEED
  ? [Number(process.env.SEED)]
  : Array.from({ length: Number(process.env.SEEDS ?? 4) }, (_, index) => index + 1);

test.each(SEEDS)('seed %i breaks no promise', async (seed) => {
  const seen = await simulate(seed, TURNS);
  expect(judge(seen)).toEqual([]);
  expect(seen.retries).toBeGreaterThan(0);
});

/** Any change to the product's timing deals each seed another story, so these tests look for one that suits them. */
async function firstRun(suits, prepare = () => {}) {
  for (let seed = 1; seed <= 8; seed++) {
    prepare();
    const seen = await simulate(seed, 30);
    if (suits(seen)) return { seed, seen };
  }
  throw new Error('None of eight runs suits.');
}

test('a seed replays the same run, restarts and changes of history included', async () => {
  const story = ({ feeds, retries, restarts }) => ({
    retries,
    restarts,
    events: feeds.dm.map(({ summary }) => summary),
  });
  const isEventful = ({ restarts, events }) =>
    restarts > 0 &&
    ['The DM amended the history.', 'The DM rewound the timeline.'].every((each) => events.includes(each));
  const { seed, seen } = await firstRun((run) => isEventful(story(run)));
  expect(story(await simulate(seed, 30))).toEqual(story(seen));
});

/** Changes what a method does, for one simulation. */
function tamper(owner, method, change) {
  const original = owner[method];
  jest.spyOn(owner, method).mockImplementation(function (...args) {
    return change(() => original.apply(this, args), this, args);
  });
}

const PLANTED = {
  lost: () =>
    tamper(Context.prototype, 'sending', async (call) => ({ ...(await call()), commandId: randomUUID() })),
  'applied twice': () =>
    tamper(Campaign.prototype, 'apply', (call, campaign) => {
      call();
      const { log } = campaign;
      // Remembers a command only long enough to answer it.
      log.commitOf = (_, id) =>
        log.events.slice(-12).findLast(({ version }) => version.commit.command.id === id)?.version.commit;
    }),
  overspent: () =>
    tamper(casting.casting, 'plan', (call) =>
      (({ refusals, ...plan }) => ({ ...plan, refusals: plan.play ? [] : refusals }))(call()),
    ),
  'secret seen': () => tamper(CampaignView.prototype, 'sees', () => true),
  'feed differs': () =>
    tamper(Feed.prototype, 'next', (call, feed) => (feed.position % 50 === 0 && feed.position++, call())),
  'revoked token served': () => tamper(TokenLease.prototype, 'outlastAll', async () => {}),
  'stale read': () =>
    tamper(Context.prototype, 'view', async (_, context, [id]) =>
      (await context.services.campaigns.loaded(id)).view(context.caller.role === 'DM'),
    ),
};

test.each(Object.keys(PLANTED))('a planted fault is caught: %s', async (kind) => {
  const faultsOf = (seen) => judge(seen).filter((fault) => fault.startsWith(`${kind}:`));
  const { seed } = await firstRun((seen) => faultsOf(seen).length > 0, PLANTED[kind]);
  expect(faultsOf(await simulate(seed, 30))).toEqual([]);
});
