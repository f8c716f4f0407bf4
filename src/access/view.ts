import { casterOf, type CampaignState } from '../../projections/campaign';
import type { Caster } from '../../projections/caster';
import type { Commit, LoggedEvent } from '../../projections/entry';
import { reachOf } from '../../projections/history-change';
import type { CampaignLog } from '../../projections/log';
import type { Timeline } from '../../projections/timeline';
import { isKind } from '../../schema/event-kind';
import { CasterCreated } from '../../schema/events';

/** The one gate: every read, reply and feed sees a campaign through a view, and a view shows only what its reader may see. */
export class CampaignView {
  private folded: CampaignState | undefined;

  private constructor(
    readonly campaignId: string,
    readonly log: CampaignLog,
    readonly isDm: boolean,
    readonly timeline: Timeline,
    /** How many events had been recorded. */
    readonly end: number,
    /** Sets the ids of a past or previewed view apart, since clients cache by id. */
    private readonly tag: string,
    private readonly origin?: CampaignView,
  ) {}

  static present(campaignId: string, log: CampaignLog, isDm: boolean): CampaignView {
    return new CampaignView(campaignId, log, isDm, log.timeline, log.events.length, '');
  }

  /** Events keep their ids in every view, so they always speak from this one. */
  get today(): CampaignView {
    return this.origin ?? this;
  }

  /** The campaign as that command left it, under its live ids. Its state may be known already. */
  justAfter({ after, end }: Commit, state?: CampaignState): CampaignView {
    if (end === this.end) return this;
    const view = new CampaignView(this.campaignId, this.log, this.isDm, after, end, '', this.today);
    view.folded = state;
    return view;
  }

  /** What was believed just after an event. */
  asOf({ id, version: { commit } }: LoggedEvent): CampaignView {
    return new CampaignView(
      this.campaignId,
      this.log,
      this.isDm,
      commit.after,
      commit.end,
      `@${id}`,
      this.today,
    );
  }

  /** The same record, read along another timeline. */
  along(timeline: Timeline, tag: string): CampaignView {
    return new CampaignView(
      this.campaignId,
      this.log,
      this.isDm,
      timeline,
      this.end,
      `${this.tag}@${tag}`,
      this.today,
    );
  }

  /** What the players would see of this, for a DM who writes to them. */
  get forPlayers(): CampaignView {
    return new CampaignView(
      this.campaignId,
      this.log,
      false,
      this.timeline,
      this.end,
      this.tag,
      this.origin?.forPlayers,
    );
  }

  cacheId(liveId: string): string {
    return liveId + this.tag;
  }

  /** Holds hidden casters too: give it to rules, never to a reader. */
  get state(): CampaignState {
    return (this.folded ??= this.timeline.state);
  }

  /** A caster that only a preview has is not in the log, and only a DM previews one. */
  seesCaster(casterId: string | undefined): boolean {
    return this.isDm || casterId === undefined || this.log.hidden.get(casterId) === false;
  }

  /** For a caster that only a preview has, what their creation would make them. */
  isHidden(casterId: string): boolean {
    return (
      this.log.hidden.get(casterId) ??
      [...this.timeline.eventsMissingFrom(this.log.timeline)].some(
        (event) => isKind(event, CasterCreated) && event.data.casterId === casterId && event.data.hidden,
      )
    );
  }

  get casters(): readonly Caster[] {
    return this.state.casters.filter(({ id }) => this.seesCaster(id));
  }

  caster(id: string | undefined): Caster | undefined {
    return this.seesCaster(id) ? casterOf(this.state, id) : undefined;
  }

  casterName(id: string): string {
    return this.caster(id)?.name ?? this.log.casterNames.get(id) ?? 'A new caster';
  }

  sees(event: LoggedEvent): boolean {
    if (event.position >= this.end) return false;
    if (this.isDm || event.type !== 'HistoryChanged') return this.seesCaster(event.data.casterId);
    return [...reachOf(event.version.commit).casterIds].some((id) => this.seesCaster(id));
  }

  event(id: string): LoggedEvent | undefined {
    const event = this.log.event(id);
    return event && this.sees(event) ? event : undefined;
  }

  get latestEvent(): LoggedEvent {
    for (let position = this.end - 1; position >= 0; position--) {
      const event = this.log.events[position];
      if (event && this.sees(event)) return event;
    }
    throw new Error('Everyone sees the creation of a campaign.');
  }

  /** Whether an event is about that caster, or is a change of history that touched them. */
  concerns(event: LoggedEvent, casterId: string): boolean {
    if (event.type !== 'HistoryChanged') return event.data.casterId === casterId;
    return this.seesCaster(casterId) && reachOf(event.version.commit).casterIds.has(casterId);
  }

  /** Whether an event is a cast, or a change of history that touched one; of that caster, if one is named. */
  concernsCasts({ type, data, version }: LoggedEvent, casterId?: string): boolean {
    const wanted = (id: string | undefined) =>
      (casterId === undefined || id === casterId) && this.seesCaster(id);
    if (type === 'HistoryChanged') return [...reachOf(version.commit).castsOf].some(wanted);
    return type === 'SpellCast' && wanted(data.casterId);
  }
}
