import { Arg, Args, ID, Int } from 'type-graphql';
import { poolCourse } from '../../../projections/audit';
import { hitPointsOf, type Caster } from '../../../projections/caster';
import { Abilities, CasterClass } from '../../../schema/caster';
import { checkInput } from '../../../schema/check-input';
import { spellName } from '../../../schema/commands';
import type { CampaignView } from '../../access/view';
import { checkAgainst } from '../../rules/check-step';
import { planCast } from '../../rules/commands/casting';
import { poolSpelt } from '../../rules/commands/pools';
import { rulesetOf, RULESETS } from '../../rules/registry';
import { repertoire } from '../../rules/repertoire';
import type { Scene } from '../../rules/ruling';
import { traitsIn } from '../../rules/sheet';
import type { Maybe } from '../context';
import { addField, Field, ObjectType, ONE_SCAN, OPTIONAL, OptionalArg } from '../decorators';
import { descriptionOf, inputType, outputType, plain } from '../from-zod';
import { pageSize } from '../paging';
import {
  ChoreType,
  ItemBonusType,
  PoolPoint,
  PoolType,
  poolType,
  SpellbookNode,
  StudyType,
  studyType,
} from './caster-parts';
import { CastQuote, QuotedSpellConnection, quoteOf } from './quote';
import { GameTime, TraitType } from './shared';
import { matchingSpells, SpellNode, spellOf, spellPage, SpellSearch } from './spell';

const CastOptions = inputType(...RULESETS.map(({ casting }) => casting.options));
const ClassType = outputType(CasterClass);
const AbilitiesType = outputType(Abilities);

export const sceneOf = ({ log, state, isDm }: CampaignView): Scene => ({
  ruleset: rulesetOf(log.rulesetId),
  state,
  byDm: isDm,
});

@ObjectType('Caster', 'A character who casts spells.')
export class CasterNode {
  constructor(
    readonly view: CampaignView,
    readonly caster: Caster,
  ) {}

  static in(view: CampaignView, id: string | undefined): CasterNode | undefined {
    const caster = view.caster(id);
    return caster && new CasterNode(view, caster);
  }

  @Field(() => ID, 'For caching. It differs from `casterId` in a past view or a dry run.')
  get id(): string {
    return this.view.cacheId(this.caster.id);
  }

  @Field(() => ID, 'The live id, in every view. Arguments and inputs take this one.')
  get casterId(): string {
    return this.caster.id;
  }

  @Field(() => String, 'Their name.')
  get name(): string {
    return this.caster.name;
  }

  @Field(() => Boolean, 'Whether only DMs see them.')
  get hidden(): boolean {
    return this.view.isHidden(this.caster.id);
  }

  @Field(() => [ClassType], 'Their classes.')
  get classes(): Caster['classes'] {
    return this.caster.classes;
  }

  @Field(() => AbilitiesType, 'Their ability scores.')
  get abilities(): Abilities {
    return this.caster.abilities;
  }

  @Field(() => String, 'Their race, if entered.', OPTIONAL)
  get race(): string | undefined {
    return this.caster.race;
  }

  @Field(() => GameTime, "Their own clock, which is never behind the campaign's.")
  get clock(): GameTime {
    return new GameTime(this.caster.clock);
  }

  @Field(() => Int, 'Their hit points now. Null if not tracked.', OPTIONAL)
  get hitPoints(): number | undefined {
    return hitPointsOf(this.caster);
  }

  @Field(() => Int, 'Their hit points when unhurt.', OPTIONAL)
  get maximumHitPoints(): number | undefined {
    return this.caster.health.maximum;
  }

  @Field(() => Boolean, 'Whether they are dead.')
  get dead(): boolean {
    return this.caster.health.dead;
  }

  @Field(() => [PoolType], 'What they can spend.')
  get pools(): PoolType[] {
    return this.caster.pools.map(poolType);
  }

  @Field(() => [ItemBonusType], 'Items that add to their pools.')
  get itemBonuses(): Caster['itemBonuses'] {
    return this.caster.itemBonuses;
  }

  @Field(() => SpellbookNode, 'Null for a caster who keeps none.', OPTIONAL)
  get spellbook(): SpellbookNode | undefined {
    return this.caster.spellbook && new SpellbookNode(this.view, this.caster.spellbook);
  }

  @Field(
    () => [SpellNode],
    'The spells that they have learnt, memorised or prepared. Empty for one who casts from a whole list.',
  )
  get knownSpells(): SpellNode[] {
    return [...this.caster.learning.known.values()].map((spell) => spellOf(this.view, spell));
  }

  @Field(() => [StudyType], 'The spells that they are studying or have studied.')
  get studies(): StudyType[] {
    return [...this.caster.learning.studies.values()].map((study) => studyType(this.view, study));
  }

  @Field(() => ChoreType, 'What would bring a refill nearer now, short of sleeping.', OPTIONAL)
  get nextChore(): ChoreType | undefined {
    return sceneOf(this.view).ruleset.resting.nextChore(this.caster, this.view.state);
  }

  @Field(() => [TraitType], "The ruleset's own fields of this caster, in words.")
  get traits(): TraitType[] {
    return traitsIn(sceneOf(this.view).ruleset.casterSheet?.of(this.caster, this.view.state));
  }

  @Field(
    () => CastQuote,
    'What this cast would cost and risk, or why it would be refused. Rolls nothing and writes nothing.',
    { complexity: 100 },
  )
  castQuote(
    @Arg('spell', () => String) spell: string,
    @OptionalArg('options', () => CastOptions, 'As for castSpell.') given: Maybe<object>,
  ): CastQuote {
    const scene = sceneOf(this.view);
    const options = checkAgainst(
      scene.ruleset,
      'castQuote',
      scene.ruleset.casting.options,
      plain(given ?? {}),
    );
    return quoteOf(
      options.refusals
        ? options
        : planCast(scene, this.caster, checkInput('castQuote', spellName, spell), options.value),
    );
  }

  @Field(() => QuotedSpellConnection, 'The spells that the caster can cast now, each with its quote.', {
    complexity: 5 * ONE_SCAN,
  })
  castableSpells(
    @Args(() => SpellSearch) search: SpellSearch,
    @OptionalArg('includeRefused', () => Boolean, 'Also those of their spells that are out of reach for now.')
    includeRefused: Maybe<boolean>,
  ): QuotedSpellConnection {
    const theirs = repertoire(sceneOf(this.view), this.caster, matchingSpells(this.view, search.search));
    const listed = includeRefused ? theirs : theirs.filter(({ plan }) => plan.refusals.length === 0);
    return spellPage(listed, search, ({ spell, plan }) => {
      const node = new SpellNode(this.view, spell);
      return { id: node.id, spell: node, quote: quoteOf(plan) };
    });
  }

  @Field(
    () => CasterNode,
    'The caster at a game time on this timeline: the corrected account. Null before they joined.',
    OPTIONAL,
  )
  atGameTime(@Arg('minute', () => Int) minute: number): CasterNode | undefined {
    const { timeline } = this.view;
    const then = timeline.take(timeline.countByGameTime(minute, this.caster.id));
    return CasterNode.in(this.view.along(then, `minute-${minute}`), this.caster.id);
  }

  @Field(() => [PoolPoint], "A pool after each of the caster's commands, oldest first, for charts.")
  poolCourse(
    @Arg('pool', () => String) pool: string,
    @OptionalArg('last', () => Int, 'How many of their latest commands: 100 unless given.')
    last: Maybe<number>,
    @OptionalArg('toMinute', () => Int, 'End at this game time rather than now.') toMinute: Maybe<number>,
  ): PoolPoint[] {
    const points = poolCourse(
      this.view.timeline,
      this.caster.id,
      poolSpelt(sceneOf(this.view), this.caster, pool)?.size.key ?? pool,
      pageSize('last', last),
      toMinute ?? undefined,
    );
    return points.map(({ event, minute, current, maximum }) => ({
      eventId: event.id,
      gameTime: new GameTime(minute),
      current,
      maximum,
    }));
  }
}

for (const { id, key, casterSheet } of RULESETS) {
  if (!casterSheet) continue;
  const type = outputType(casterSheet.shape);
  const description = `${descriptionOf(casterSheet.shape)} Null under another ruleset.`;
  addField(CasterNode, key, { type: () => type, description, nullable: true }, ({ view, caster }) =>
    view.log.rulesetId === id ? casterSheet.of(caster, view.state) : undefined,
  );
}
