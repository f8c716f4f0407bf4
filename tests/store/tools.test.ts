import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

import { copyStore } from '../../src/store/copy-store';
import { NO_STREAM } from '../../src/store/event-store';
import { backUp } from '../../src/store/sqlite/back-up';
import { castlog } from '../support/cli';
import { aTable, historyIds, instance, through } from './installation';
import { newEventStore, opened, scratchFile, someEvents } from './support';

const failing = (message: RegExp) => ({ code: 1, stderr: expect.stringMatching(message) });

async function aSmallStore() {
  const path = scratchFile();
  const store = await opened(path);
  await store.append('a', NO_STREAM, someEvents(200, 'x'.repeat(100)));
  await store.close();
  return path;
}

describe('castlog migrate', () => {
  test('takes an installation to EventStoreDB and back, with its ids, tokens and revocations', async () => {
    const [home, away, back] = [scratchFile(), await newEventStore(), scratchFile()];
    let at = await instance(home);
    const { dm, casterId, cast, points } = await aTable(at);
    const [player, banished] = [await dm.invite('PLAYER', [casterId]), await dm.invite('OBSERVER')];
    await dm.query(
      `mutation { revokeToken(campaignId: "${dm.campaignId}", tokenId: "${banished.tokenId}") { tokenId } }`,
    );
    await cast(player, 'the-first-cast');

    for (const [from, to] of [
      [home, away],
      [away, back],
    ]) {
      const history = await historyIds(through(at, dm));
      await at.stop();
      const { stdout, stderr } = await castlog('migrate', '--from', from, '--to', to);
      expect(stdout).toMatch(/^Copied (\d+) events to .* All \1 events in its \d+ streams match/);
      expect(stderr).toMatch(/copying: \d+ events/);
      expect((await castlog('verify', '--store', to)).stdout).toContain('are sound');

      at = await instance(to);
      expect(await historyIds(through(at, dm))).toEqual(history);
      await expect(points(through(at, banished))).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
      expect(await cast(through(at, player), 'the-first-cast')).toMatchObject({ repeated: true });
      await cast(through(at, player));
    }
    expect(await points(through(at, dm))).toBe(8);
  });

  test('makes no store from a mistyped source', async () => {
    const [from, to] = [scratchFile(), scratchFile()];
    await expect(castlog('migrate', '--from', from, '--to', to)).rejects.toMatchObject(
      failing(/no store at/),
    );
    expect([from, to].filter(existsSync)).toEqual([]);
  });

  test('leaves a copy that broke off unfit to serve', async () => {
    const [source, target] = [await opened(await aSmallStore()), scratchFile()];
    const breakOff = () => {
      throw new Error('Power cut');
    };
    await expect(copyStore(source, await opened(target), breakOff)).rejects.toThrow('Power cut');
    await expect(castlog('serve', '--port', '0', '--store', target)).rejects.toMatchObject(
      failing(/unfinished migration/),
    );
  });
});

describe('castlog backup', () => {
  test('of a store in use restores to a point in its history, with all acknowledged before it', async () => {
    const [live, backup, restored] = [scratchFile(), scratchFile(), scratchFile()];
    const { dm, cast, points } = await aTable(await instance(live));
    await cast(dm);
    const minuteAt = async (by) => (await by.read('clock { minute }')).clock.minute;
    const tick = () => dm.must('advanceClock', { minutes: 1, routineRest: false });
    await tick();
    const before = await minuteAt(dm);

    let running = true;
    const done = castlog('backup', '--store', live, backup).finally(() => (running = false));
    while (running) await tick();
    expect((await done).stdout).toMatch(/^Backed up \d+ events/);
    expect(readdirSync(dirname(backup))).toEqual(['castlog.db']);
    expect(statSync(backup).mode & 0o777).toBe(0o600);

    copyFileSync(backup, restored);
    const again = through(await instance(restored), dm);
    const { latestEventId } = await again.read('latestEventId');
    expect(await minuteAt(again)).toBeGreaterThanOrEqual(before);
    expect(await minuteAt(again)).toBe((await dm.read('clock { minute }', latestEventId)).clock.minute);
    await cast(again);
    expect(await points(again)).toBe(11);
  });

  test('never overwrites, and keeps nothing of a damaged store', async () => {
    const [path, backup] = [await aSmallStore(), scratchFile()];
    expect(() => backUp(path, path)).toThrow(/never overwrites/);
    writeFileSync(path, readFileSync(path).fill(0xff, 4096 * 5, 4096 * 8));
    expect(() => backUp(path, backup)).toThrow(/is damaged/);
    expect(readdirSync(dirname(backup))).toEqual([]);
  });
});
