import { Arg, Args, ID, Int } from 'type-graphql';
import { alphabetical } from '../../../projections/catalogue';
import { sessionsOf } from '../../../projections/sessions';
import type { CampaignView } from '../../access/view';
import { auditCsv } from '../../campaigns/reports/audit-csv';
import { rulesetOf, RULESETS } from '../../rules/registry';
import { canonical } from '../../rules/ruling';
import { traitsIn } from '../../rules/sheet';
import { writeSpellCsv } from '../../spell-import/write-spell-csv';
import type { Maybe } from '../context';
import { addField, Field, ObjectType, OPTIONAL, OptionalArg, WHOLE_LOG } from '../decorators';
import { descriptionOf, outputType } from '../from-zod';
import { CasterNode } from './caster';
import { EventNode } from './event';
import { eventNode } from './event-kinds';
import { EventConnection, filterOf, HistoryFilterArgs, historyPage, HistoryPaging } from './history';
import { HouseRulesNode, RulesetNode, rulesetNode } from './ruleset';
import { SessionNode } from './session';
import { GameTime, RulesetId, TraitType } from './shared';
import { matchingSpells, SpellConnection, SpellNode, spellPage, SpellSearch } from './spell';

@ObjectType('Campaign', 'A campaign, as the caller may see it.')
export class CampaignNode {
  constructor(readonly view: CampaignView) {}

  @Field(() => ID, 'For caching. It differs from `campaignId` in a past view or a dry run.')
  get id(): string {
    return this.view.cacheId(this.view.campaignId);
  }

  @Field(() => ID, 'The live id, in every view. Arguments take this one.')
  get campaignId(): string {
    return this.view.campaignId;
  }

  @Field(() => String, 'Its name.')
  get name(): string {
    return this.view.log.name;
  }

  @Field(() => RulesetId, 'The rules that it plays under.')
  get ruleset(): string {
    return this.view.log.rulesetId;
  }

  @Field(() => RulesetNode, "That ruleset's vocabulary and commands.")
  get rules(): RulesetNode {
    return rulesetNode(rulesetOf(this.ruleset));
  }

  @Field(() => HouseRulesNode, 'Its tables and rulings.')
  get houseRules(): HouseRulesNode {
    return new HouseRulesNode(rulesetOf(this.ruleset), this.view.state.settings);
  }

  @Field(() => GameTime, 'The time at the table. Only a DM moves it.')
  get clock(): GameTime {
    return new GameTime(this.view.state.clock);
  }

  @Field(() => ID, 'The newest event that the caller may see.')
  get latestEventId(): string {
    return this.view.latestEvent.id;
  }

  @Field(() => [TraitType], "The ruleset's own fields of this campaign, in words.")
  get traits(): TraitType[] {
    return traitsIn(rulesetOf(this.ruleset).campaignSheet?.of(this.view.state, this.view.isDm));
  }

  @Field(() => [CasterNode], 'The casters that the caller may see, in the order that they joined.')
  get casters(): CasterNode[] {
    return this.view.casters.map((caster) => new CasterNode(this.view, caster));
  }

  @Field(() => CasterNode, 'Null if unknown or hidden.', OPTIONAL)
  caster(@Arg('id', () => ID) id: string): CasterNode | undefined {
    return CasterNode.in(this.view, id);
  }

  @Field(() => SpellConnection, 'The catalogue.')
  spells(
    @Args(() => SpellSearch) search: SpellSearch,
    @OptionalArg('list', () => String, 'Only what is open to this list.') list: Maybe<string>,
    @OptionalArg('level', () => Int, 'Only this spell level.') level: Maybe<number>,
  ): SpellConnection {
    const wanted = list == null ? undefined : canonical(rulesetOf(this.ruleset).vocabulary.lists, list);
    const matching = matchingSpells(this.view, search.search).filter(
      ({ spell }) =>
        (wanted === undefined || (spell.list ?? wanted) === wanted) &&
        (level == null || spell.level === level),
    );
    return spellPage(matching, search, ({ spell }) => new SpellNode(this.view, spell));
  }

  @Field(() => String, 'The whole catalogue as CSV, which `importSpells` reads back unchanged.', {
    complexity: 100_000,
  })
  get spellsCsv(): string {
    const spells = alphabetical(this.view.state.catalogue).map(({ spell }) => spell);
    return writeSpellCsv(spells, rulesetOf(this.ruleset).vocabulary);
  }

  @Field(() => [SessionNode], 'Its sessions, oldest first.')
  get sessions(): SessionNode[] {
    return sessionsOf(this.view.log, this.view.timeline).map(
      (session) => new SessionNode(this.view, session),
    );
  }

  @Field(() => SessionNode, 'One session; without an id, the latest.', OPTIONAL)
  session(@OptionalArg('id', () => ID, "The session's live id.") id: Maybe<string>): SessionNode | undefined {
    const session = sessionsOf(this.view.log, this.view.timeline).findLast(
      (each) => id == null || each.id === id,
    );
    return session && new SessionNode(this.view, session);
  }

  @Field(() => EventNode, 'Null if unknown or hidden.', OPTIONAL)
  event(@Arg('id', () => ID) id: string): EventNode | undefined {
    const event = this.view.event(id);
    return event && eventNode(this.view, event);
  }

  @Field(() => EventConnection, 'The audit. Retracted events are left out unless asked for.')
  history(
    @Args(() => HistoryPaging) paging: HistoryPaging,
    @Args(() => HistoryFilterArgs) filter: HistoryFilterArgs,
  ): EventConnection {
    return historyPage(this.view, paging, filterOf(filter));
  }

  @Field(() => String, 'The whole audit as CSV, in which no cell can start a formula.', {
    complexity: WHOLE_LOG,
  })
  historyCsv(@Args(() => HistoryFilterArgs) filter: HistoryFilterArgs): Promise<string> {
    return auditCsv(this.view, filterOf(filter));
  }
}

for (const { id, key, campaignSheet } of RULESETS) {
  if (!campaignSheet) continue;
  const type = outputType(campaignSheet.shape);
  const description = `${descriptionOf(campaignSheet.shape)} Null under another ruleset.`;
  addField(CampaignNode, key, { type: () => type, description, nullable: true }, ({ view }) =>
    view.log.rulesetId === id ? campaignSheet.of(view.state, view.isDm) : undefined,
  );
}
