import { z } from 'zod';
import type { CampaignState } from '../../projections/campaign';
import type { Caster } from '../../projections/caster';
import { count } from '../../projections/summaries';
import { setsOf } from '../../projections/supplies';
import {
  LoseComponents,
  LoseHolySymbol,
  RegainHolySymbol,
  RestockComponents,
  StockComponents,
} from '../../schema/commands';
import type { DomainEvent } from '../../schema/event-kind';
import {
  ComponentsLost,
  ComponentsRestocked,
  ComponentsStocked,
  ComponentsUsed,
  HolySymbolLost,
  HolySymbolRegained,
} from '../../schema/events';
import { flag, name, shape, whole } from '../../schema/fields';
import { refusal, type Refusal } from '../../schema/refusal';
import { Supply, type Component, type Spell } from '../../schema/spell';
import {
  accepted,
  casterCommand,
  impossible,
  notApplicable,
  standing,
  type Ruling,
  type Scene,
} from './ruling';
import { entriesNamed, unknownSpell } from './spells';

/** What a ruleset says about the things that its casters carry. */
export interface SupplyRules<Settings, Own> {
  /** The sets of each mundane material in a full supply. Undefined for a caster who needs no components. */
  fullSupply(caster: Caster<Own>, state: CampaignState<Settings, Own>): number | undefined;
  /** True where a full supply is also the most that can be carried, as in a pouch. */
  readonly isLimit?: boolean;
  usesHolySymbol(caster: Caster<Own>, state: CampaignState<Settings, Own>): boolean;
}

const IN_WORDS: Record<Supply, string> = {
  MATERIAL: 'material components',
  COSTLY_MATERIAL: 'costly materials',
  FOCUS: 'focus',
};

const suppliesAmong = (components: readonly Component[]): Supply[] =>
  Supply.options.filter((kind) => components.includes(kind));

/** What a new caster carries. They have their holy symbol without an event. */
export const firstComponents = (caster: Caster, sets: number, costlySets: number): DomainEvent =>
  ComponentsRestocked(caster, { sets, costlySets });

/**
 * What stands in the way of a cast for want of components, and the events that use them up, to follow its SpellCast.
 * `needed` is for a ruleset that waives some of the spell's components, or adds the holy symbol (DIVINE_FOCUS).
 */
export function componentsFor(
  caster: Caster,
  spell: Spell,
  needed: readonly Component[] = spell.components ?? [],
): { refusals: Refusal[]; events: DomainEvent[] } {
  const refusals = standing(
    needed.includes('DIVINE_FOCUS') &&
      !caster.supplies.holySymbol &&
      refusal(
        'NO_HOLY_SYMBOL',
        `${spell.name} needs a holy symbol, and ${caster.name} has lost theirs.`,
        'Find it or get another; the DM records that.',
      ),
  );
  const supplies: Supply[] = [];
  for (const kind of suppliesAmong(needed)) {
    if (setsOf(caster.supplies[kind], spell) === 0) {
      const remedy = kind === 'COSTLY_MATERIAL' ? 'Stock them for this spell.' : 'Restock components.';
      refusals.push(
        refusal('MISSING_COMPONENT', `${caster.name} has no ${IN_WORDS[kind]} for ${spell.name}.`, remedy),
      );
    } else if (kind !== 'FOCUS') supplies.push(kind);
  }
  const events =
    supplies.length > 0 ? [ComponentsUsed(caster, { spell: { name: spell.name }, supplies })] : [];
  return { refusals, events };
}

/** Rules on the kinds of component that a spell needs, on any list, if it needs some. */
function withSupplies(
  scene: Scene,
  spelling: string,
  only: Supply | undefined,
  rule: (spell: { name: string }, supplies: Supply[]) => Ruling,
): Ruling {
  const entries = entriesNamed(scene, spelling);
  const [first] = entries;
  if (!first) return impossible(unknownSpell(scene, spelling));
  const supplies = suppliesAmong(entries.flatMap(({ components = [] }) => components)).filter(
    (kind) => kind === (only ?? kind),
  );
  return supplies.length > 0
    ? rule({ name: first.name }, supplies)
    : notApplicable(`${first.name} needs no ${only ? IN_WORDS[only] : 'materials and no focus'}.`);
}

const overflows = (caster: Caster, spell: { name: string }, sets: number, limit: number): Refusal | false => {
  const held = setsOf(caster.supplies.MATERIAL, spell);
  return (
    held + sets > limit &&
    refusal(
      'NOT_APPLICABLE',
      `${caster.name} can carry ${count(limit, 'set')} of mundane components for ${spell.name}, and has ${held}: ${sets} more do not fit.`,
      'Stock fewer, only the other kinds, or get a larger pouch.',
    )
  );
};

export function componentCommands<Settings, Own>(rules: SupplyRules<Settings, Own>) {
  type Table = Scene<Settings, Own>;
  const ifCarried = ({ state }: Table, caster: Caster<Own>, rule: (fullSupply: number) => Ruling): Ruling => {
    const sets = rules.fullSupply(caster, state);
    return sets === undefined ? notApplicable(`${caster.name} has no use for components.`) : rule(sets);
  };
  const holdSymbol = ({ state }: Table, caster: Caster<Own>, held: boolean): Ruling => {
    if (!rules.usesHolySymbol(caster, state))
      return notApplicable(`${caster.name} has no use for a holy symbol.`);
    if (caster.supplies.holySymbol === held)
      return notApplicable(`${caster.name} ${held ? 'has not' : 'has already'} lost their holy symbol.`);
    return accepted(held ? HolySymbolRegained(caster, {}) : HolySymbolLost(caster, {}));
  };

  return {
    restockComponents: casterCommand('OWNER', RestockComponents, (table: Table, caster) =>
      ifCarried(table, caster, (sets) => accepted(ComponentsRestocked(caster, { sets }))),
    ),

    stockComponents: casterCommand('OWNER', StockComponents, (table: Table, caster, { sets, ...input }) =>
      ifCarried(table, caster, (limit) =>
        withSupplies(table, input.spell, input.supply, (spell, supplies) => ({
          refusals: standing(
            rules.isLimit && supplies.includes('MATERIAL') && overflows(caster, spell, sets, limit),
          ),
          play: () => [ComponentsStocked(caster, { spell, supplies, sets })],
        })),
      ),
    ),

    loseComponents: casterCommand(
      'OWNER',
      LoseComponents,
      (table: Table, caster, input) =>
        ifCarried(table, caster, () =>
          input.spell === undefined
            ? accepted(ComponentsLost(caster, { supplies: [...Supply.options] }))
            : withSupplies(table, input.spell, undefined, (spell, supplies) =>
                accepted(ComponentsLost(caster, { spell, supplies })),
              ),
        ),
      { evenIfDead: true },
    ),

    loseHolySymbol: casterCommand(
      'OWNER',
      LoseHolySymbol,
      (table: Table, caster) => holdSymbol(table, caster, false),
      {
        evenIfDead: true,
      },
    ),

    regainHolySymbol: casterCommand('DM', RegainHolySymbol, (table: Table, caster) =>
      holdSymbol(table, caster, true),
    ),
  };
}

const ComponentCount = shape('ComponentCount', "What a caster has of one kind of a spell's components.", {
  spell: name("The spell's name."),
  sets: whole('For how many castings; 1 for a focus at hand.', 0, 1e9),
  supply: Supply,
});

/** For a ruleset's caster sheet, filled by `suppliesOnSheet`. Each is null for a caster who has no use for it. */
export const supplySheetFields = {
  holySymbol: flag('Whether they have their holy symbol.').optional(),
  materialSets: whole("Sets of each spell's mundane materials, but for `componentCounts`.").optional(),
  costlyMaterialSets: whole("Sets of each spell's costly materials, but for `componentCounts`.").optional(),
  focuses: flag("Whether they have each spell's focus, but for `componentCounts`.").optional(),
  componentCounts: z
    .array(ComponentCount)
    .describe('The spells of which they have more or less than that.')
    .optional(),
};

export function suppliesOnSheet<Settings, Own>(
  rules: SupplyRules<Settings, Own>,
  caster: Caster<Own>,
  state: CampaignState<Settings, Own>,
): z.infer<z.ZodObject<typeof supplySheetFields>> {
  const { supplies } = caster;
  return {
    ...(rules.usesHolySymbol(caster, state) && { holySymbol: supplies.holySymbol }),
    ...(rules.fullSupply(caster, state) !== undefined && {
      materialSets: supplies.MATERIAL.usual,
      costlyMaterialSets: supplies.COSTLY_MATERIAL.usual,
      focuses: supplies.FOCUS.usual > 0,
      componentCounts: Supply.options.flatMap((supply) =>
        [...supplies[supply].bySpell.values()].map(({ spell, sets }) => ({ spell, sets, supply })),
      ),
    }),
  };
}
