import { GraphQLJSON } from 'graphql-scalars';
import { z } from 'zod';
import { RollPurpose } from '../../../schema/dice';
import { TableRules } from '../../../schema/table-rules';
import { defaultSettings } from '../../rules/commands/house-rules';
import { RULESETS } from '../../rules/registry';
import type { Ruleset } from '../../rules/ruleset';
import type { Command } from '../../rules/ruling';
import { addField, Field, ObjectType } from '../decorators';
import { descriptionOf, outputType } from '../from-zod';
import { RulesetId } from './shared';

const TableRulesType = outputType(TableRules);
const RollPurposeType = outputType(RollPurpose);

const pick = (settings: object, { shape }: z.ZodObject) =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => key in shape));

@ObjectType('HouseRules', 'The tables and rulings that a campaign plays by.')
export class HouseRulesNode {
  constructor(
    readonly ruleset: Ruleset,
    readonly settings: object,
  ) {}

  @Field(() => TableRulesType, 'Those that every ruleset has.')
  get table(): object {
    return this.settings;
  }

  @Field(
    () => GraphQLJSON,
    'All of them in the shape of a ChangeHouseRulesInput, for forms that serve any ruleset.',
  )
  get values(): object {
    const { key, houseRules } = this.ruleset;
    return { table: pick(this.settings, TableRules), [key]: pick(this.settings, houseRules.shape) };
  }
}

for (const ruleset of RULESETS) {
  const type = outputType(ruleset.houseRules.shape);
  const description = `${descriptionOf(ruleset.houseRules.shape)} Null under another ruleset.`;
  addField(HouseRulesNode, ruleset.key, { type: () => type, description, nullable: true }, (node) =>
    node.ruleset === ruleset ? node.settings : undefined,
  );
}

@ObjectType('CommandDescription', 'A command that a ruleset has a use for.')
class CommandNode {
  @Field(() => String, 'The name of its mutation, and of its field in CommandInput.') readonly name: string;
  private schema: object | undefined;

  constructor(
    name: string,
    private readonly command: Command,
  ) {
    this.name = name;
  }

  @Field(() => String, 'What it does.')
  get description(): string {
    return descriptionOf(this.command.input);
  }

  @Field(() => Boolean, 'True if only a DM sends it; otherwise a player may, for their own casters.')
  get dmOnly(): boolean {
    return this.command.sender === 'DM';
  }

  @Field(
    () => GraphQLJSON,
    'The part of its input that this ruleset takes, as a JSON Schema with descriptions and bounds.',
  )
  get inputSchema(): object {
    return (this.schema ??= z.toJSONSchema(this.command.input, { io: 'input' }));
  }
}

@ObjectType('Ruleset', 'A set of rules that a campaign can play under.')
export class RulesetNode {
  @Field(() => RulesetId, 'Its id.') readonly id: string;
  @Field(() => String, 'The name of its own fields in Caster, Campaign and HouseRules.') readonly key: string;
  @Field(() => String, 'Its name.') readonly name: string;
  @Field(() => String, 'What sets it apart.') readonly description: string;
  @Field(() => [String], 'Its classes.') readonly classes: readonly string[];
  @Field(() => [String], 'Its spell lists.') readonly lists: readonly string[];
  @Field(() => [String], 'Its schools.') readonly schools: readonly string[];
  @Field(() => [String], 'Its spheres.') readonly spheres: readonly string[];
  @Field(() => [String], 'The optional facts of a catalogue entry that it has a use for.')
  readonly spellFacts: readonly string[];
  @Field(() => [RollPurposeType], 'What it rolls dice for.') readonly rolls: readonly string[];
  @Field(() => [RollPurposeType], 'The rolls that a player may enter even where table dice are not allowed.')
  readonly rollsAlwaysAtTable: readonly string[];
  @Field(() => [CommandNode], 'The commands that it has a use for.')
  readonly commands: readonly CommandNode[];
  @Field(() => HouseRulesNode, 'The house rules that a new campaign starts with.')
  readonly defaults: HouseRulesNode;

  constructor(ruleset: Ruleset) {
    const { classes, lists, schools, spheres, facts } = ruleset.vocabulary;
    this.id = ruleset.id;
    this.key = ruleset.key;
    this.name = ruleset.name;
    this.description = ruleset.description;
    this.classes = classes.names;
    this.lists = lists.names;
    this.schools = schools.names;
    this.spheres = spheres.names;
    this.spellFacts = facts;
    this.rolls = ruleset.rolls;
    this.rollsAlwaysAtTable = ruleset.alwaysAtTable ?? [];
    this.commands = Object.entries(ruleset.commands).map(([name, command]) => new CommandNode(name, command));
    this.defaults = new HouseRulesNode(ruleset, defaultSettings(ruleset));
  }
}

const nodes = new Map<Ruleset, RulesetNode>();

/** A ruleset never changes, and describing its commands is slow. */
export function rulesetNode(ruleset: Ruleset): RulesetNode {
  const node = nodes.get(ruleset) ?? new RulesetNode(ruleset);
  nodes.set(ruleset, node);
  return node;
}
