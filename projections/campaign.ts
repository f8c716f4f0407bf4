import type { DomainEvent, EventKind } from '../schema/event-kind';
import { DEFAULT_TABLE_RULES, type TableRules } from '../schema/table-rules';
import { evolveCaster, newCaster, type Caster } from './caster';
import { withSpells, type Catalogue } from './catalogue';
import { CAMPAIGN_START, type Minutes } from './clock';
import type { SharedEvent } from './shared-event';

export interface Session {
  readonly id: string;
  readonly name: string;
  readonly open: boolean;
}

export interface CampaignState<Settings = unknown, Own = unknown> {
  readonly settings: TableRules & Settings;
  readonly clock: Minutes;
  readonly catalogue: Catalogue;
  readonly casters: readonly Caster<Own>[];
  readonly sessions: readonly Session[];
  /** What the ruleset keeps about the campaign as a whole. */
  readonly world: unknown;
}

/** A ruleset's own events and folds. Its folds see every event, after the shared ones have. */
export interface OwnProjection<Own = unknown> {
  readonly events: Readonly<Record<string, EventKind>>;
  readonly newCaster: Own;
  evolveCaster?(caster: Caster<Own>, event: DomainEvent): Caster<Own>;
  evolveWorld?(world: unknown, event: DomainEvent): unknown;
  /** What its pools hold, if not the point. */
  readonly unit?: string;
  /** One sentence for people, for each of `events`. A DM's may tell more than the others'. */
  summarise(event: DomainEvent, casterName: string, forDm: boolean): string;
}

export const EMPTY_CAMPAIGN: CampaignState = {
  settings: DEFAULT_TABLE_RULES,
  clock: CAMPAIGN_START,
  catalogue: new Map(),
  casters: [],
  sessions: [],
  world: undefined,
};

export const casterOf = <Own>(
  state: CampaignState<unknown, Own>,
  id: string | undefined,
): Caster<Own> | undefined => state.casters.find((caster) => caster.id === id);

/** Looks from the end, since a long campaign has thousands and it is the latest that change. */
function changed(
  sessions: readonly Session[],
  id: string | undefined,
  change: Partial<Session>,
): readonly Session[] {
  const index = sessions.findLastIndex((session) => session.id === id);
  const session = sessions[index];
  return session ? sessions.with(index, { ...session, ...change }) : sessions;
}

/** Only the last can be open. */
const closed = (sessions: readonly Session[]) => changed(sessions, sessions.at(-1)?.id, { open: false });

function evolveTable(state: CampaignState, { type, data }: SharedEvent): CampaignState {
  switch (type) {
    case 'CampaignCreated':
      return { ...state, clock: data.at, settings: data.settings as TableRules };
    case 'HouseRulesChanged': {
      const kept = Object.entries(state.settings).filter(([name]) => !data.changed.includes(name));
      return { ...state, settings: { ...Object.fromEntries(kept), ...data.settings } as TableRules };
    }
    case 'SpellsDefined':
      return { ...state, catalogue: withSpells(state.catalogue, data.spells) };
    case 'ClockAdvanced': {
      const clock = data.at + data.minutes;
      return {
        ...state,
        clock,
        casters: state.casters.map((each) => (each.clock < clock ? { ...each, clock } : each)),
      };
    }
    case 'SessionStarted':
      return {
        ...state,
        sessions: closed(state.sessions).concat({ id: data.sessionId, name: data.name, open: true }),
      };
    case 'SessionEnded':
      return { ...state, sessions: closed(state.sessions) };
    case 'SessionRenamed':
      return { ...state, sessions: changed(state.sessions, data.sessionId, { name: data.name }) };
    default:
      return state;
  }
}

/** The shared folds pass over the types of event that they do not know. */
export function evolveOneCaster<Own>(
  own: OwnProjection<Own>,
  caster: Caster<Own>,
  event: DomainEvent,
): Caster<Own> {
  const evolved = evolveCaster(caster, event as SharedEvent);
  return own.evolveCaster?.(evolved, event) ?? evolved;
}

function evolveParty(own: OwnProjection, casters: readonly Caster[], event: SharedEvent): readonly Caster[] {
  if (event.type === 'CasterCreated')
    return [...casters, evolveOneCaster(own, newCaster(event, own.newCaster), event)];
  return casters.map((caster) =>
    caster.id === event.data.casterId ? evolveOneCaster(own, caster, event) : caster,
  );
}

export function evolve(own: OwnProjection, state: CampaignState, event: DomainEvent): CampaignState {
  const world = own.evolveWorld?.(state.world, event);
  if (event.data.casterId === undefined) return { ...evolveTable(state, event as SharedEvent), world };
  const { settings, clock, catalogue, sessions } = state;
  return {
    settings,
    clock,
    catalogue,
    casters: evolveParty(own, state.casters, event as SharedEvent),
    sessions,
    world,
  };
}

export function fold(
  own: OwnProjection,
  state: CampaignState,
  events: readonly DomainEvent[],
): CampaignState {
  for (const event of events) state = evolve(own, state, event);
  return state;
}
