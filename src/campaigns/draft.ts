import type { CampaignState } from '../../projections/campaign';
import { CommandIndex } from '../../projections/command-index';
import type { CampaignLog, RecordedEvent } from '../../projections/log';
import { faultIn } from '../../schema/check-input';
import type { CommandRecord } from '../../schema/command-record';
import { badInput } from '../../schema/errors';
import type { DomainEvent } from '../../schema/event-kind';
import { sameJson } from '../../schema/same-json';
import { politely } from '../event-loop/politely';
import { EVENT_KINDS } from '../rules/registry';
import { commandIdReused, commandRecord, recorded, type Order, type Receipt } from './order';

/** More than this are checked in slices of time. */
const FEW_EVENTS = 100;

/** Sound inputs can add up to an event that its stored shape forbids, and the log could then never be imported. */
function requireStorable({ type, data }: DomainEvent): void {
  const kind = EVENT_KINDS.get(type);
  const fault = kind && faultIn(kind.shape, data);
  if (fault) throw badInput(`This would record a ${type} that is out of bounds. ${fault}`);
}

/** Commands decided one on top of another, and not yet durable. */
export class Draft {
  readonly events: RecordedEvent[] = [];
  private readonly commands = new CommandIndex<CommandRecord>();
  private readonly recordedAt = new Date().toISOString();
  private readonly start: number;
  private state: CampaignState;

  constructor(private readonly log: CampaignLog) {
    this.start = log.events.length;
    this.state = log.timeline.state;
  }

  /** Returns what gives the receipt once the draft is durable. */
  async decide(order: Order): Promise<() => Receipt> {
    const { log } = this;
    const { author, commandId } = order;
    const first = this.commands.get(author.id, commandId) ?? log.commitOf(author.id, commandId)?.command;
    if (first && !sameJson(first.steps, order.steps))
      return () => ({ refusals: [commandIdReused(commandId)] });
    if (first) return () => ({ refusals: [], commit: log.commitOf(author.id, commandId), repeated: true });

    const before = log.timeline;
    const { refusals, events = [], minted, state, report } = await order.decide(this.state);
    if (events.length <= FEW_EVENTS) events.forEach(requireStorable);
    else await politely(0, events.length, (index) => requireStorable(events[index] as DomainEvent));
    const command = commandRecord(order, minted, this.recordedAt);
    if (order.dryRun && events.length > 0) {
      const preview = { before, after: log.preview(command, events) };
      return () => ({ refusals, preview, report });
    }
    if (refusals.length > 0 || events.length === 0) return () => ({ refusals, report });

    const position = this.start + this.events.length;
    for (const event of recorded(command, events)) this.events.push(event);
    this.commands.set(command, command);
    this.state = state ?? this.state;
    return () => {
      const commit = log.events[position]?.version.commit;
      if (state) commit?.after.remember(state);
      return { refusals, commit, state, report };
    };
  }
}
