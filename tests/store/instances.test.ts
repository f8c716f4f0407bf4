import { codeOf } from '../server/support/clients';
import { codes } from '../support/table';
import { aTable, follow, historyIds, idsOf, instance, through } from './installation';
import { linkTo } from './network-link';
import { eventually, newEventStore, sharedStores } from './support';

const revoke = (dm, { tokenId }) =>
  dm.query(`mutation { revokeToken(campaignId: "${dm.campaignId}", tokenId: "${tokenId}") { tokenId } }`);

describe.each(sharedStores)('three instances over $name', ({ newSetting }) => {
  async function aSharedTable() {
    const setting = await newSetting();
    const instances = await Promise.all([1, 2, 3].map(() => instance(setting)));
    const table = await aTable(instances[0]);
    return { ...table, instances, seats: instances.map((at) => through(at, table.dm)) };
  }

  test('never spend the same points twice, and every feed equals the log', async () => {
    const { dm, seats, cast, points } = await aSharedTable();
    const followers = await Promise.all(seats.map(follow));
    const before = await historyIds(dm);

    const results = await Promise.all(Array.from({ length: 18 }, (_, turn) => cast(seats[turn % 3])));

    // A fifth-level wizard has 17 points, and the spell costs 3.
    const accepted = results.filter((result) => result.accepted);
    expect(accepted).toHaveLength(5);
    expect(results.flatMap(codes)).toEqual(Array(13).fill('NOT_ENOUGH_POINTS'));
    expect(await Promise.all(seats.map(points))).toEqual([2, 2, 2]);
    const logged = (await historyIds(dm)).slice(before.length);
    expect(logged.toSorted()).toEqual(idsOf(...accepted).sort());
    for (const { ids } of followers) await eventually(() => expect(ids()).toEqual(logged));
  });

  test('count one command once, whichever of them it is sent to', async () => {
    const { dm, seats, cast, points } = await aSharedTable();
    const [first, ...others] = await Promise.all(seats.map((by) => cast(by, 'the-same-id')));
    expect(others.map((other) => idsOf(other))).toEqual([idsOf(first), idsOf(first)]);
    expect(await points(dm)).toBe(14);
  });

  test('read what another has acknowledged, and refuse nothing on old news', async () => {
    const { casterId, seats, cast, points } = await aSharedTable();
    for (let casts = 1; casts <= 5; casts++) {
      await cast(seats[casts % 3]);
      expect(await Promise.all(seats.map(points))).toEqual(Array(3).fill(17 - 3 * casts));
    }
    await seats[0].must('adjustPool', { casterId, pool: 'wizard', amount: 2, reason: 'A potion' });
    expect(await cast(seats[1])).toMatchObject({ accepted: true });
  });

  test('honour a token as soon as it is issued, and end its use and its feeds when it is revoked', async () => {
    const { dm, casterId, instances, cast, points } = await aSharedTable();
    const player = await dm.invite('PLAYER', [casterId]);
    const seats = instances.map((at) => through(at, player));
    const followers = await Promise.all(seats.map(follow));
    const seen = idsOf(await cast(seats[1]));
    for (const { ids } of followers) await eventually(() => expect(ids()).toEqual(seen));

    await revoke(dm, player);

    for (const by of seats) {
      await expect(points(by)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
      await expect(cast(by)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    }
    for (const { feed } of followers)
      await eventually(() => expect(codeOf(feed.results.at(-1))).toBe('UNAUTHENTICATED'));
  });

  test('give a feed nothing that follows its revocation, even where the news of that is late', async () => {
    const { dm, casterId, instances, cast } = await aSharedTable();
    const { store } = instances[1].castlog;
    const watch = store.watch.bind(store);
    store.watch = (wake) => watch(() => wake(`campaign-${dm.campaignId}`));
    const player = await dm.invite('PLAYER', [casterId]);
    const { feed, ids } = await follow(through(instances[1], player));
    const seen = idsOf(await cast(dm));
    await eventually(() => expect(ids()).toEqual(seen));

    await revoke(dm, player);
    await cast(dm);

    await eventually(() => expect(codeOf(feed.results.at(-1))).toBe('UNAUTHENTICATED'));
    expect(ids()).toEqual(seen);
  });
});

describe('an instance whose link to EventStoreDB fails', () => {
  async function aFragileTable() {
    const url = await newEventStore({ behindRelay: true });
    const link = await linkTo(url);
    const [fragile, sound] = [await instance(link.url), await instance(url)];
    const table = await aTable(fragile);
    const health = async () => (await fetch(`${fragile.url}/healthz`)).status;
    return { ...table, link, health, elsewhere: through(sound, table.dm) };
  }

  test('says so, and afterwards its feeds go on with nothing lost or repeated', async () => {
    const { dm, elsewhere, link, health, cast, points } = await aFragileTable();
    const { ids } = await follow(dm);
    const before = await cast(dm);
    await eventually(() => expect(ids()).toEqual(idsOf(before)));

    link.cut();
    expect(await health()).toBe(503);
    const unavailable = { code: 'STORE_UNAVAILABLE', retryable: true };
    await expect(cast(dm)).rejects.toMatchObject(unavailable);
    await expect(points(dm)).rejects.toMatchObject(unavailable);
    const during = await cast(elsewhere);

    link.mend();
    await eventually(() => expect(ids()).toEqual(idsOf(before, during)));
    expect(await health()).toBe(200);
    const after = [await cast(dm), await cast(elsewhere)];
    await eventually(() => expect(ids()).toEqual(idsOf(before, during, ...after)));
    expect(await points(dm)).toBe(5);
  });

  test('stores once, and reports as accepted, a command whose reply was lost', async () => {
    const { dm, elsewhere, link, cast, points } = await aFragileTable();
    const { ids } = await follow(dm);

    link.loseRepliesFrom('the-lost-reply');
    const pending = cast(dm, 'the-lost-reply');
    await eventually(async () => expect(await points(elsewhere)).toBe(14));
    const overtaking = await cast(elsewhere);
    link.mend();

    const result = await pending;
    expect(result).toMatchObject({ accepted: true, repeated: false });
    expect(await points(dm)).toBe(11);
    await eventually(() => expect(ids()).toEqual(idsOf(result, overtaking)));
  });
});
