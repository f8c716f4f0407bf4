import type { CommandRecord, Opening } from '../schema/command-record';
import { isKind } from '../schema/event-kind';
import { CampaignCreated, HistoryChanged } from '../schema/events';
import type { OwnProjection } from './campaign';
import { CommandIndex } from './command-index';
import { compareRanks, countWhile, type Commit, type Entry, type LoggedEvent, type Version } from './entry';
import { applyChange, logged, type IdentifiedEvent } from './history-change';
import type { SharedEvent } from './shared-event';
import { Timeline } from './timeline';

export interface RecordedEvent extends IdentifiedEvent {
  readonly metadata: Partial<Opening>;
}

const OFF_TIMELINE: ReadonlySet<string> = new Set([
  'HistoryChanged',
  'CasterVisibilitySet',
  'CampaignForked',
]);

/** Everything a campaign has recorded, and the timeline that each command left. It only grows. */
export class CampaignLog {
  readonly events: LoggedEvent[] = [];
  /** Every entry that any timeline has had, by rank. */
  readonly entries: Entry[] = [];
  readonly historyChanges: Commit[] = [];
  readonly sessionMarks: LoggedEvent[] = [];
  /** Hiding lives outside the timeline: its present value gates every view. */
  readonly hidden = new Map<string, boolean>();
  readonly casterNames = new Map<string, string>();
  readonly rulesetId: string;
  name: string;
  timeline: Timeline;

  private readonly byId = new Map<string, LoggedEvent>();
  private readonly byCommand = new CommandIndex<Commit>();
  private commandsIndexedTo = 0;
  private unfinished: RecordedEvent[] = [];

  constructor(first: RecordedEvent, projectionOf: (rulesetId: string) => OwnProjection) {
    if (!isKind(first, CampaignCreated)) throw new Error('Its first event is not CampaignCreated.');
    this.name = first.data.name;
    this.rulesetId = first.data.ruleset;
    this.timeline = new Timeline(projectionOf(this.rulesetId));
  }

  /** Takes events in the order stored. A command counts once its last event is here. */
  add(events: readonly RecordedEvent[]): void {
    for (const event of events) {
      this.unfinished.push(event);
      const opening = this.unfinished[0] ?? event;
      const { command, count } = opening.metadata;
      if (!command) throw new Error(`Event ${opening.id} belongs to no command.`);
      if (this.unfinished.length !== count) continue;
      this.commit(command, opening, this.unfinished);
      this.unfinished = [];
    }
  }

  get endsMidCommand(): boolean {
    return this.unfinished.length > 0;
  }

  /** The indexes are built when first needed, which keeps them off the path of a cold read. */
  event(id: string): LoggedEvent | undefined {
    for (const event of this.events.slice(this.byId.size)) this.byId.set(event.id, event);
    return this.byId.get(id);
  }

  commitOf(authorId: string, commandId: string): Commit | undefined {
    for (let event; (event = this.events[this.commandsIndexedTo]);) {
      const { commit } = event.version;
      // A command id belongs to the campaign that it was sent to, and not to that campaign's copies.
      if (event.type === 'CampaignForked') this.byCommand.clear();
      this.byCommand.set(commit.command, commit);
      this.commandsIndexedTo = commit.end;
    }
    return this.byCommand.get(authorId, commandId);
  }

  eventsOf(commit: Commit): LoggedEvent[] {
    return this.events.slice(commit.start, commit.end);
  }

  /** How many entries stand at or before this one. */
  countUpTo({ rank }: Entry): number {
    return countWhile(
      this.entries.length,
      (index) => compareRanks(this.entries[index]?.rank ?? [], rank) <= 0,
    );
  }

  /** The timeline that a command's events would leave, without recording them. */
  preview(command: CommandRecord, events: readonly IdentifiedEvent[]): Timeline {
    return this.versionsOf(command, events).commit.after;
  }

  private readonly find = (id: string): LoggedEvent => {
    const event = this.event(id);
    if (!event) throw new Error(`A change of history names event ${id}, which was never recorded.`);
    return event;
  };

  /** The command's own version, and any that it writes for other commands. */
  private versionsOf(command: CommandRecord, events: readonly IdentifiedEvent[]) {
    const start = this.events.length;
    const [first] = events;
    const commit: Commit = {
      command,
      start,
      end: start + events.length,
      before: this.timeline,
      after: this.timeline,
    };
    const entry: Entry = { rank: [start], onTimeline: !OFF_TIMELINE.has(first?.type ?? ''), versions: [] };
    const version: Version = { entry, command, override: undefined, events: [], replaces: undefined, commit };
    if (first && isKind(first, HistoryChanged)) {
      const { timeline, versions } = applyChange(commit, first.data.change, events.slice(1), this.find);
      version.events = [logged(first, start, version)];
      commit.after = timeline;
      return { commit, versions: [version, ...versions] };
    }
    version.events = events.map((event, index) => logged(event, start + index, version));
    if (entry.onTimeline) commit.after = commit.before.append(version);
    return { commit, versions: [version] };
  }

  private commit(command: CommandRecord, first: RecordedEvent, events: readonly RecordedEvent[]): void {
    const { commit, versions } = this.versionsOf(command, events);
    for (const version of versions) {
      const { entry } = version;
      if (entry.rank[0] === commit.start) this.entries.push(entry);
      else if (!version.replaces) this.entries.splice(this.countUpTo(entry), 0, entry);
      entry.versions = version.replaces ? [...entry.versions, version] : [version];
      for (const event of version.events) if (event.version === version) this.keep(event);
    }
    if (this.events.length !== commit.end) throw new Error('An amendment does not account for its events.');
    if (first.type === HistoryChanged.type) this.historyChanges.push(commit);
    this.timeline = commit.after;
  }

  private keep(event: LoggedEvent): void {
    this.events.push(event);
    const { type, data } = event as IdentifiedEvent as SharedEvent;
    switch (type) {
      case 'CasterCreated':
        this.casterNames.set(data.casterId, data.name);
        if (!this.hidden.has(data.casterId)) this.hidden.set(data.casterId, data.hidden);
        break;
      case 'CasterVisibilitySet':
        this.hidden.set(data.casterId, data.hidden);
        break;
      case 'CampaignForked':
        this.name = data.name;
        break;
      case 'SessionStarted':
      case 'SessionEnded':
        this.sessionMarks.push(event);
    }
  }
}
