import { CastlogError } from '../../schema/errors';
import { OutcomeUnknown, RevisionConflict } from '../../src/store/event-store';

/** What all the instances share. */
export class Disk {
  readonly streams = new Map<string, string[]>();
  readonly watchers = new Set<(stream: string) => void>();

  events(stream) {
    return (this.streams.get(stream) ?? []).map((row) => JSON.parse(row));
  }

  append(stream, expected, events) {
    const rows = this.streams.get(stream) ?? [];
    const isRepeat = rows[expected + 1]?.includes(events[0].id);
    if (!isRepeat && rows.length - 1 !== expected) throw new RevisionConflict(stream);
    if (!isRepeat) this.streams.set(stream, [...rows, ...events.map((event) => JSON.stringify(event))]);
    for (const watcher of this.watchers) watcher(stream);
    return expected + events.length;
  }
}

/** One instance's link to the disk: slow, and at the given rate it fails before or after doing its work. */
export function faultyStore(disk: Disk, { scheduler, random, faultRate }) {
  let alive = true;
  const unavailable = () => new CastlogError('STORE_UNAVAILABLE', 'The store is down.');
  async function travel(fault) {
    await scheduler.sleep(random.chance(0.05) ? 40 : random.between(0, 3));
    if (!alive) throw unavailable();
    if (random.chance(faultRate())) throw fault();
  }
  return {
    tokenLeaseMs: 100,
    async append(stream, expected, events) {
      await travel(() => random.pick([unavailable(), new OutcomeUnknown(stream)]));
      const revision = disk.append(stream, expected, events);
      // Once it is written, only "unknown" is true, even for an instance that has died.
      await travel(unavailable).catch(() => Promise.reject(new OutcomeUnknown(stream)));
      return revision;
    },
    async *read(stream, after) {
      await travel(unavailable);
      const rows = disk.streams.get(stream) ?? [];
      for (let from = after + 1; from < rows.length;) {
        const events = rows.slice(from, from + random.between(1, 60)).map((row) => JSON.parse(row));
        yield { events, revision: (from += events.length) - 1 };
        await travel(unavailable);
      }
    },
    async head(stream) {
      await travel(unavailable);
      const head = (disk.streams.get(stream)?.length ?? 0) - 1;
      await travel(unavailable);
      return head;
    },
    streams: async () => [...disk.streams.keys()],
    watch(watcher) {
      const late = (stream) =>
        void scheduler.sleep(random.between(0, 20)).then(() => alive && watcher(stream));
      disk.watchers.add(late);
      return () => disk.watchers.delete(late);
    },
    async close() {
      alive = false;
    },
  };
}
