import type { GraphQLField, GraphQLObjectType } from 'graphql';
import { Arg, Ctx, Mutation, Resolver } from 'type-graphql';
import { SetCasterHidden } from '../../../schema/campaign-commands';
import { checkInput } from '../../../schema/check-input';
import type { Step } from '../../../schema/command-record';
import { play, setCasterHidden } from '../../campaigns/play';
import type { CommonInput } from '../../rules/decide';
import { CommandInput, COMMANDS, stepsOf } from '../command-input';
import type { Context, Maybe } from '../context';
import { CampaignId, CommandId, OptionalArg } from '../decorators';
import { descriptionOf, inputType, plain } from '../from-zod';
import { CommandResult } from '../types/results';

const DryRun = () =>
  OptionalArg('dryRun', () => Boolean, 'Show the effect, rolling nothing and writing nothing.');

const SetCasterHiddenInput = inputType(SetCasterHidden);

interface Envelope {
  readonly campaignId: string;
  readonly commandId: Maybe<string>;
  readonly dryRun: Maybe<boolean>;
}

async function submit(context: Context, { campaignId, commandId, dryRun }: Envelope, steps: () => Step[]) {
  const sending = await context.sending(campaignId, commandId);
  const sent = steps();
  const { casterId }: CommonInput = sent.find(({ input }) => input.casterId !== undefined)?.input ?? {};
  return new CommandResult(sending, await play(sending, sent, dryRun ?? false), casterId);
}

@Resolver()
export class CommandResolver {
  @Mutation(() => CommandResult, { description: "Several commands, all or nothing: one player's post." })
  submitCommands(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @CommandId() commandId: Maybe<string>,
    @Arg('commands', () => [CommandInput]) commands: CommandInput[],
    @DryRun() dryRun: Maybe<boolean>,
  ): Promise<CommandResult> {
    return submit(context, { campaignId, commandId, dryRun }, () => stepsOf(commands));
  }

  @Mutation(() => CommandResult, {
    description: `${descriptionOf(SetCasterHidden)} No rewind changes it. For a DM.`,
  })
  async setCasterHidden(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @CommandId() commandId: Maybe<string>,
    @Arg('input', () => SetCasterHiddenInput) given: object,
  ): Promise<CommandResult> {
    const sending = await context.sending(campaignId, commandId, 'hide or reveal a caster');
    const input = checkInput('setCasterHidden', SetCasterHidden, plain(given));
    return new CommandResult(sending, await setCasterHidden(sending, input), input.casterId);
  }
}

// Each command of the rules is a mutation of its own name.
for (const { name, type, description } of COMMANDS) {
  const { prototype } = CommandResolver;
  const parameters = [CampaignId(), CommandId(), Arg('input', () => type), DryRun()];
  // Decorators apply from the last parameter to the first, and type-graphql orders arguments on that understanding.
  for (const [index, decorate] of [...parameters.entries()].toReversed()) decorate(prototype, name, index);
  Mutation(() => CommandResult, { description })(prototype, name, {});
}

/** Gives those mutations their resolvers. type-graphql's own would copy each input into a class, and await each argument. */
export function resolveCommandsIn(mutation: GraphQLObjectType): void {
  for (const { name } of COMMANDS) {
    const field = mutation.getFields()[name] as GraphQLField<unknown, Context, Envelope & { input: object }>;
    field.resolve = (_, given, context) =>
      submit(context, given, () => [{ type: name, input: plain(given.input) as Step['input'] }]);
  }
}
