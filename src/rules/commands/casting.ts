import type { Caster } from '../../../projections/caster';
import { duration } from '../../../projections/clock';
import { pointsLeft, poolOf } from '../../../projections/pools';
import { count, listed } from '../../../projections/summaries';
import type { CasterClass, Points, Term } from '../../../schema/caster';
import { castSpellInput } from '../../../schema/commands';
import { nameKey } from '../../../schema/names';
import { refusal, type Refusal, type RefusalCode } from '../../../schema/refusal';
import type { Spell } from '../../../schema/spell';
import type { CastOptions, CastPlan, Ruleset } from '../ruleset';
import {
  casterCommand,
  deadCaster,
  impossible,
  notApplicable,
  standing,
  type Command,
  type Scene,
} from '../ruling';
import { sumOf } from '../sizing';
import { entriesNamed, unknownSpell } from '../spells';

/** So that nobody sleeps for a refill in mid-fight. A DM's command is not held back. */
function tooFarAhead({ state, byDm }: Scene, caster: Caster): Refusal | false {
  const lead = caster.clock - state.clock;
  return (
    !byDm &&
    lead > state.settings.leadMinutes &&
    refusal(
      'CASTER_BUSY',
      `${caster.name} is ${duration(lead)} ahead of the campaign's clock.`,
      "Wait for the DM to move the campaign's clock.",
    )
  );
}

const priceIsSet = ({ ruleset }: Scene, { cost }: CastOptions): Refusal | false =>
  cost !== undefined &&
  !ruleset.casting.pricesAreOpen &&
  refusal(
    'PRICE_IS_SET',
    `The rules set this spell's price, so a cost of ${cost} needs the DM's override.`,
    'Leave "cost" out, or ask the DM.',
  );

/** The ruling on a cast. A quote is this, left unplayed. */
export function planCast(scene: Scene, caster: Caster, spell: string, options: CastOptions): CastPlan {
  const entries = entriesNamed(scene, spell);
  const plan =
    entries.length > 0
      ? scene.ruleset.casting.plan(scene, caster, entries, options)
      : impossible(unknownSpell(scene, spell));
  const general = standing(deadCaster(caster), tooFarAhead(scene, caster), priceIsSet(scene, options));
  return general.length === 0 ? plan : { ...plan, refusals: [...general, ...plan.refusals] };
}

export function castSpell({ casting }: Ruleset): Command {
  const command = casterCommand(
    'OWNER',
    castSpellInput(casting.options),
    (scene, caster, { spell, options = {} }) => planCast(scene, caster, spell, options),
    { evenIfDead: true },
  );
  const guarded: typeof command = {
    ...command,
    needsDm: ({ options }) => options && casting.needsDm?.(options),
  };
  return guarded;
}

const NOT_THEIRS: readonly RefusalCode[] = ['SPELL_NOT_KNOWN', 'SPHERE_NOT_GRANTED', 'SCHOOL_BARRED'];

/** Whether the spell is not the caster's at all, rather than out of reach for now. */
export const isNotTheirs = ({ refusals }: CastPlan): boolean =>
  refusals.some(({ code }) => NOT_THEIRS.includes(code));

/** A class that has the spell first, then fewest refusals, then safest, then cheapest. */
function better(a: CastPlan, b: CastPlan): CastPlan {
  const order =
    Number(isNotTheirs(a)) - Number(isNotTheirs(b)) ||
    a.refusals.length - b.refusals.length ||
    (a.risk ?? 0) - (b.risk ?? 0) ||
    (a.cost ?? Infinity) - (b.cost ?? Infinity);
  return order > 0 ? b : a;
}

/** The classes that may act: the one that `asClass` names, or else all. */
export function actingClasses(
  { ruleset }: Scene,
  caster: Caster,
  asClass: string | undefined,
): readonly CasterClass[] {
  if (asClass === undefined) return caster.classes;
  const key = nameKey(ruleset.vocabulary.classes.find(asClass) ?? asClass);
  return caster.classes.filter(({ name }) => nameKey(name) === key);
}

/** Plans the cast for each class that has the spell on its list, and takes the best. */
export function asBestClass(
  scene: Scene,
  caster: Caster,
  entries: readonly Spell[],
  asClass: string | undefined,
  planFor: (casterClass: CasterClass) => CastPlan | undefined,
): CastPlan {
  const classes = actingClasses(scene, caster, asClass);
  if (classes.length === 0) {
    return notApplicable(
      `${caster.name} has no class "${asClass}".`,
      `Choose ${caster.classes.map(({ name }) => name).join(' or ')}.`,
    );
  }
  const plans = classes.map(planFor).filter((plan) => plan !== undefined);
  if (plans.length > 0) return plans.reduce(better);
  const whose = listed(classes.map(({ name }) => `a ${name}`));
  return impossible(
    refusal(
      'SPELL_NOT_KNOWN',
      `${entries[0]?.name} is not on the list of ${whose}, so ${caster.name} cannot cast it.`,
    ),
  );
}

/** The price by the rules' arithmetic, unless the sender has named one. */
export function priced(arithmetic: Term[], { cost }: CastOptions): { cost: number; arithmetic: Term[] } {
  const listedPrice = sumOf(arithmetic);
  if (cost === undefined || cost === listedPrice) return { cost: listedPrice, arithmetic };
  return {
    cost,
    arithmetic: [
      ...arithmetic,
      { label: cost === 0 ? 'Waived' : 'Price set by hand', amount: cost - listedPrice },
    ],
  };
}

/** The catalogue's price with these changes, where the rules work none out. Nothing if nobody has named one. */
export function cataloguePrice(
  spell: Spell,
  options: CastOptions,
  changes: (cost: number) => Term[] = () => [],
): ReturnType<typeof priced> | undefined {
  if (spell.cost === undefined) return options.cost === undefined ? undefined : priced([], options);
  return priced([{ label: 'Catalogue price', amount: spell.cost }, ...changes(spell.cost)], options);
}

/** Takes a price from those pools in turn. If it is short and the DM overrides that, the caster pays what there is. */
export function pay(
  caster: Caster,
  poolKeys: readonly string[],
  cost: number,
): { paid: Points[]; short: number } {
  // The log keeps this list, and `concat` leaves it no spare room.
  let paid: Points[] = [];
  let short = cost;
  for (const key of poolKeys) {
    const pool = poolOf(caster, key);
    const amount = Math.min(short, pool ? pointsLeft(pool) : 0);
    if (amount > 0) paid = paid.concat({ pool: key, amount });
    short -= amount;
  }
  return { paid, short };
}

export const notEnoughPoints = (
  caster: Caster,
  spell: Spell,
  cost: number,
  short: number,
  remedy: string,
): Refusal | false =>
  short > 0 &&
  refusal(
    'NOT_ENOUGH_POINTS',
    `${spell.name} costs ${cost} and ${caster.name} has ${cost - short}: ${count(short, 'point')} short.`,
    remedy,
  );
