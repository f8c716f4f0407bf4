import { casterOf, EMPTY_CAMPAIGN, fold, type CampaignState, type OwnProjection } from './campaign';
import type { Minutes } from './clock';
import { compareRanks, countWhile, type Entry, type LoggedEvent, type Rank, type Version } from './entry';

const CHUNK = 64;

interface Chunk {
  readonly versions: Version[];
  /** The state after the whole chunk: a checkpoint for every timeline that shares it. */
  checkpoint?: CampaignState;
  /** The last state worked out within it, since the next question is usually one step on. */
  bookmark?: { readonly count: number; readonly state: CampaignState };
}

function keep(chunk: Chunk, count: number, state: CampaignState): CampaignState {
  if (count === CHUNK) return (chunk.checkpoint ??= state);
  chunk.bookmark = { count, state };
  return state;
}

/**
 * An immutable list of commands, whose fold is the campaign's state. Timelines share the chunks of their common
 * past, so keeping every timeline that a campaign has had costs little, and any state is a short fold away.
 */
export class Timeline {
  constructor(
    private readonly own: OwnProjection,
    private readonly chunks: Chunk[] = [],
    readonly length = 0,
  ) {}

  get state(): CampaignState {
    return this.stateAfter(this.length);
  }

  /** Takes this timeline's state from whoever has folded it already. */
  remember(state: CampaignState): void {
    const chunk = this.chunks[Math.floor((this.length - 1) / CHUNK)];
    if (chunk) keep(chunk, ((this.length - 1) % CHUNK) + 1, state);
  }

  at(index: number): Version {
    const version = index < this.length && this.chunks[Math.floor(index / CHUNK)]?.versions[index % CHUNK];
    if (!version) throw new RangeError(`The timeline has no entry ${index}.`);
    return version;
  }

  /** The first `count` entries. */
  take(count: number): Timeline {
    return new Timeline(this.own, this.chunks, count);
  }

  append(version: Version): Timeline {
    const index = Math.floor(this.length / CHUNK);
    const filled = this.length % CHUNK;
    let { chunks } = this;
    let chunk = chunks[index];
    if (chunk && chunk.versions.length > filled) {
      // Another timeline goes on from here, so this one branches off.
      const { versions, bookmark } = chunk;
      chunk = {
        versions: versions.slice(0, filled),
        bookmark: bookmark && bookmark.count <= filled ? bookmark : undefined,
      };
      chunks = [...chunks.slice(0, index), chunk];
    }
    if (chunk) chunk.versions.push(version);
    else chunks.push({ versions: [version] });
    return new Timeline(this.own, chunks, this.length + 1);
  }

  /** How many entries stand at or before `rank`. */
  countUpTo(rank: Rank): number {
    return countWhile(this.length, (index) => compareRanks(this.at(index).entry.rank, rank) <= 0);
  }

  /** How many entries are over by a game time: on that caster's clock, or else on the campaign's. */
  countByGameTime(minute: Minutes, casterId?: string): number {
    const clockOf = (state: CampaignState) => (casterOf(state, casterId) ?? state).clock;
    const isOver = (count: number) => clockOf(this.stateAfter(count)) <= minute;
    // Checkpoints cost nothing to ask, so only the one chunk that holds the answer is folded, and only once.
    let count = CHUNK * countWhile(Math.floor(this.length / CHUNK), (index) => isOver((index + 1) * CHUNK));
    let state = this.stateAfter(count);
    for (; count < this.length; count++) {
      const next = fold(this.own, state, this.at(count).events);
      if (clockOf(next) > minute) break;
      state = next;
    }
    this.take(count).remember(state);
    return count;
  }

  versionOf(entry: Entry): Version | undefined {
    const count = this.countUpTo(entry.rank);
    const version = count > 0 ? this.at(count - 1) : undefined;
    return version?.entry === entry ? version : undefined;
  }

  retracts(event: LoggedEvent): boolean {
    const { entry } = event.version;
    return entry.onTimeline && !this.versionOf(entry)?.events.includes(event);
  }

  /** The state after the first `count` entries. */
  stateAfter(count: number): CampaignState {
    if (count === 0) return EMPTY_CAMPAIGN;
    const last = Math.floor((count - 1) / CHUNK);
    const { bookmark, checkpoint } = this.chunks[last] ?? {};
    if (checkpoint && count % CHUNK === 0) return checkpoint;
    if (bookmark?.count === count - last * CHUNK) return bookmark.state;
    let first = last;
    while (first > 0 && !this.chunks[first - 1]?.checkpoint) first--;
    let state = this.chunks[first - 1]?.checkpoint ?? EMPTY_CAMPAIGN;
    for (const [offset, chunk] of this.chunks.slice(first, last + 1).entries()) {
      state = this.foldChunk(chunk, state, Math.min(CHUNK, count - (first + offset) * CHUNK));
    }
    return state;
  }

  private foldChunk(chunk: Chunk, before: CampaignState, count: number): CampaignState {
    if (count === CHUNK && chunk.checkpoint) return chunk.checkpoint;
    const from =
      chunk.bookmark && chunk.bookmark.count <= count ? chunk.bookmark : { count: 0, state: before };
    let { state } = from;
    for (const { events } of chunk.versions.slice(from.count, count)) state = fold(this.own, state, events);
    return keep(chunk, count, state);
  }

  /** The events that this timeline holds and `other` does not, in order. */
  *eventsMissingFrom(other: Timeline): Generator<LoggedEvent> {
    const shortest = Math.min(this.length, other.length);
    const sharedChunks = countWhile(
      Math.floor(shortest / CHUNK),
      (index) => this.chunks[index] === other.chunks[index],
    );
    let theirs = sharedChunks * CHUNK;
    for (let index = theirs; index < this.length; index++) {
      const version = this.at(index);
      while (theirs < other.length && compareRanks(other.at(theirs).entry.rank, version.entry.rank) < 0)
        theirs++;
      const counterpart = theirs < other.length ? other.at(theirs) : undefined;
      if (counterpart === version) continue;
      for (const event of version.events) if (!counterpart?.events.includes(event)) yield event;
    }
  }
}
