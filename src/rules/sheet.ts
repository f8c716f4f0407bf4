import { casterOf, EMPTY_CAMPAIGN, type CampaignState } from '../../projections/campaign';
import { hitPointsOf, type Caster } from '../../projections/caster';
import { duration, timeLabel } from '../../projections/clock';
import { pointsLeft } from '../../projections/pools';
import { inWords } from '../../projections/summaries';
import type { Ruleset } from './ruleset';

export interface Trait {
  readonly label: string;
  readonly value: string;
}

function told(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(told).join(value.some(Array.isArray) ? '; ' : ', ');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return Object.values(value).map(told).filter(Boolean).join(' ');
}

/** A sheet's fields in words, for readers that do not know the ruleset. Empty ones are left out. */
export const traitsIn = (sheet: object = {}): Trait[] =>
  Object.entries(sheet)
    .map(([key, value]) => ({ label: inWords(key), value: told(value) }))
    .filter(({ value }) => value !== '');

/** Every value of a caster that the audit follows, by label. */
function valuesOf(ruleset: Ruleset, state: CampaignState, caster: Caster): Map<string, string> {
  const { spellbook, learning } = caster;
  const values: [string, unknown][] = [
    ['name', caster.name],
    ['race', caster.race],
    ...caster.classes.flatMap(({ name, level, ...choices }): [string, unknown][] => [
      [`${name} level`, level],
      ...traitsIn(choices).map(({ label, value }): [string, unknown] => [`${name} ${label}`, value]),
    ]),
    ...Object.entries(caster.abilities),
    ...caster.pools.flatMap((pool): [string, unknown][] => [
      [`${pool.size.key} pool`, pointsLeft(pool)],
      [`${pool.size.key} maximum`, pool.size.maximum],
    ]),
    ...caster.itemBonuses.map(({ item, pool, amount }): [string, unknown] => [`${item} (${pool})`, amount]),
    ['hit points', hitPointsOf(caster)],
    ['alive', !caster.health.dead],
    ['clock', timeLabel(caster.clock)],
    ['spells known', learning.known.size],
    ...[...learning.studies.values()].map(({ spell, minutesCredited }): [string, unknown] => [
      `study of ${spell.name}`,
      duration(minutesCredited),
    ]),
    ...[...(spellbook?.inscriptions.values() ?? [])].map(({ spell, minutesDone }): [string, unknown] => [
      `copying of ${spell.name}`,
      duration(minutesDone),
    ]),
    ['spells in book', spellbook && (spellbook.atHand?.size ?? 'lost')],
    ['spells ever inscribed', spellbook?.lifetime.size],
    ['lifetime limit', spellbook?.lifetimeLimit],
    ...traitsIn(ruleset.casterSheet?.of(caster, state)).map(({ label, value }): [string, unknown] => [
      label,
      value,
    ]),
  ];
  const byLabel = new Map<string, string>();
  for (const [label, value] of values) if (value !== undefined) byLabel.set(label, told(value));
  return byLabel;
}

export interface ValueChange {
  /** Absent for a value of the campaign itself. */
  readonly casterId: string | undefined;
  readonly label: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

type Values = ReadonlyMap<string, string> | undefined;
type Around = readonly [CampaignState, CampaignState];

function differences(casterId: string | undefined, [before, after]: readonly Values[]): ValueChange[] {
  const changes: ValueChange[] = [];
  for (const [label, was] of before ?? []) {
    const now = after?.get(label);
    if (now !== was) changes.push({ casterId, label, before: was, after: now });
  }
  for (const [label, now] of after ?? [])
    if (!before?.has(label)) changes.push({ casterId, label, before: undefined, after: now });
  return changes;
}

export const valueChanges = (ruleset: Ruleset, casterId: string, ...states: Around): ValueChange[] =>
  differences(
    casterId,
    states.map((state) => {
      const caster = casterOf(state, casterId);
      return caster && valuesOf(ruleset, state, caster);
    }),
  );

/** What changed in the house rules, and in what the ruleset keeps about the campaign as a whole. */
export function campaignChanges(ruleset: Ruleset, forDm: boolean, ...states: Around): ValueChange[] {
  const [before, after] = states;
  if (before === EMPTY_CAMPAIGN || (before.settings === after.settings && before.world === after.world))
    return [];
  const values = (state: CampaignState) =>
    traitsIn({
      ...(before.settings !== after.settings && state.settings),
      ...ruleset.campaignSheet?.of(state, forDm),
    });
  return differences(
    undefined,
    states.map((state) => new Map(values(state).map(({ label, value }) => [label, value]))),
  );
}
