import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { badInput, CastlogError } from '../../schema/errors';
import type { MigrationEvent } from '../../schema/migration';
import { type EventStore, NO_STREAM, type Revision, type StoredEvent } from './event-store';

/** A target's own record of the copies made into it. It is never copied on. */
const COPIES = 'migration';
/** JSON of this length stays within one EventStoreDB append, whatever its characters. */
const BATCH_LENGTH = 256 * 1024;

export interface CopyProgress {
  readonly phase: 'copying' | 'verifying';
  readonly streamsDone: number;
  readonly streams: number;
  /** The events that this phase has handled so far. */
  readonly events: number;
}

export interface CopyResult {
  readonly streams: number;
  readonly events: number;
  /** Fewer than `events` when an earlier copy was continued. */
  readonly copied: number;
}

/** Half a copy could lack a revocation or a campaign's end, so nothing may be served or copied from it. */
export async function refuseUnfinishedCopy(store: EventStore): Promise<void> {
  let last: StoredEvent | undefined;
  for await (const event of eventsOf(store, COPIES)) last = event;
  if (last?.type !== 'MigrationStarted') return;
  throw new CastlogError(
    'UNREADABLE',
    'This store holds an unfinished migration. Run the same `castlog migrate` again to finish it.',
  );
}

/** Copies every stream, then compares the stores event by event. The target may hold an earlier part of the copy. */
export async function copyStore(
  source: EventStore,
  target: EventStore,
  report: (progress: CopyProgress) => void = () => {},
): Promise<CopyResult> {
  await refuseUnfinishedCopy(source);
  const heads = await headsOf(source);
  const streams = [...heads.keys()];
  if (streams.length === 0) throw badInput('The source store is empty, so there is nothing to copy.');
  const alreadyCopied = await earlierCopy(source, target);

  await mark(target, 'MigrationStarted');
  let copied = 0;
  for (const [streamsDone, stream] of streams.entries()) {
    let revision = await target.head(stream);
    for await (const batch of batches(commandsOf(source, stream, alreadyCopied.get(stream) ?? 0))) {
      revision = await target.append(stream, revision, batch);
      report({ phase: 'copying', streamsDone, streams: streams.length, events: (copied += batch.length) });
    }
  }

  let events = 0;
  for (const [index, stream] of streams.entries()) {
    const { shared, relation } = await compare(source, target, stream);
    if (relation !== 'equal') {
      await refuseChanged(source, heads);
      throw new CastlogError(
        'UNREADABLE',
        `The copy of ${stream} differs from its source at event ${shared}.`,
      );
    }
    report({
      phase: 'verifying',
      streamsDone: index + 1,
      streams: streams.length,
      events: (events += shared),
    });
  }
  await refuseChanged(source, heads);
  await mark(target, 'MigrationFinished');
  return { streams: streams.length, events, copied };
}

async function headsOf(store: EventStore): Promise<Map<string, Revision>> {
  const heads = new Map<string, Revision>();
  for (const stream of await contentStreams(store)) heads.set(stream, await store.head(stream));
  return heads;
}

async function refuseChanged(source: EventStore, heads: Map<string, Revision>): Promise<void> {
  if (isDeepStrictEqual(heads, await headsOf(source))) return;
  throw badInput(
    'The source changed while it was being copied. Stop every Castlog that uses it and run this again; only what is new will be copied.',
  );
}

/** How many events of each stream the target has. It is refused unless all that it holds came from the source. */
async function earlierCopy(source: EventStore, target: EventStore): Promise<Map<string, number>> {
  const isCopy = (await target.head(COPIES)) !== NO_STREAM;
  const counts = new Map<string, number>();
  for (const stream of await contentStreams(target)) {
    const { shared, relation } = await compare(source, target, stream);
    if (!isCopy || relation === 'different') {
      throw badInput(
        `The target store is not empty: its stream ${stream} is not from a migration of this source. Choose a new file or namespace.`,
      );
    }
    counts.set(stream, shared);
  }
  return counts;
}

async function compare(source: EventStore, target: EventStore, stream: string) {
  const originals = eventsOf(source, stream);
  let shared = 0;
  for await (const copy of eventsOf(target, stream)) {
    if (!isDeepStrictEqual(copy, (await originals.next()).value))
      return { shared, relation: 'different' } as const;
    shared++;
  }
  return { shared, relation: (await originals.next()).done ? 'equal' : 'behind' } as const;
}

const contentStreams = async (store: EventStore) => (await store.streams()).filter((name) => name !== COPIES);

async function mark(target: EventStore, type: MigrationEvent['type']): Promise<void> {
  const event = { id: randomUUID(), type, data: { at: new Date().toISOString() }, metadata: {} };
  await target.append(COPIES, await target.head(COPIES), [event]);
}

async function* eventsOf(store: EventStore, stream: string): AsyncGenerator<StoredEvent> {
  for await (const page of store.read(stream, NO_STREAM)) yield* page.events;
}

/** A command's first event counts its events, and they are read together. Any other event stands alone. */
async function* commandsOf(store: EventStore, stream: string, skip: number): AsyncGenerator<StoredEvent[]> {
  let command: StoredEvent[] = [];
  for await (const event of eventsOf(store, stream)) {
    if (skip-- > 0) continue;
    command.push(event);
    const { count = 1 } = (command[0] ?? event).metadata as { count?: number };
    if (command.length < count) continue;
    yield command;
    command = [];
  }
  if (command.length > 0) yield command;
}

async function* batches(commands: AsyncIterable<StoredEvent[]>): AsyncGenerator<StoredEvent[]> {
  let batch: StoredEvent[][] = [];
  let length = 0;
  for await (const command of commands) {
    const added = JSON.stringify(command).length;
    if (batch.length > 0 && length + added > BATCH_LENGTH) {
      yield batch.flat();
      [batch, length] = [[], 0];
    }
    batch.push(command);
    length += added;
  }
  if (batch.length > 0) yield batch.flat();
}
