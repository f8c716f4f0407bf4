import { TokenLease } from '../../src/access/token-lease';

afterEach(() => jest.restoreAllMocks());

function aLease(lengthMs = 100) {
  const clocks = { steady: 0, wall: 0 };
  jest.spyOn(performance, 'now').mockImplementation(() => clocks.steady);
  jest.spyOn(Date, 'now').mockImplementation(() => clocks.wall);
  const check = jest.fn(async () => {});
  return { clocks, check, lease: new TokenLease(lengthMs, check) };
}

test.each(['steady', 'wall'])(
  'a lease ends when the %s clock has run its length, whatever the other says',
  async (clock) => {
    const { clocks, check, lease } = aLease();
    await lease.ensure();
    clocks[clock] = 99;
    await lease.ensure();
    expect(check).toHaveBeenCalledTimes(1);
    clocks[clock] = 100;
    await lease.ensure();
    expect(check).toHaveBeenCalledTimes(2);
  },
);

test('a lease is counted from when its check began', async () => {
  const { clocks, check, lease } = aLease();
  check.mockImplementationOnce(async () => void (clocks.steady = 100));
  await lease.ensure();
  await lease.ensure();
  expect(check).toHaveBeenCalledTimes(2);
});

test('a failed check fails all who shared it, and gives no lease', async () => {
  const { check, lease } = aLease();
  check.mockRejectedValueOnce(new Error('Down'));
  const outcomes = await Promise.allSettled([lease.ensure(), lease.ensure()]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await lease.ensure();
  expect(check).toHaveBeenCalledTimes(2);
});

test('without a length, everyone checks', async () => {
  const { check, lease } = aLease(0);
  await Promise.all([lease.ensure(), lease.ensure()]);
  expect(check).toHaveBeenCalledTimes(2);
});
