import { Arg, Args, Ctx, ID, InputType, Int, Mutation, Query, Resolver } from 'type-graphql';
import { z } from 'zod';
import { ForkCampaign } from '../../../schema/campaign-commands';
import { checkInput } from '../../../schema/check-input';
import { name } from '../../../schema/fields';
import { belongsTo, requireAdmin } from '../../access/caller';
import type { Founded } from '../../campaigns/campaigns';
import { forkCampaign } from '../../campaigns/fork';
import { RULESETS } from '../../rules/registry';
import { checkedCommandId, type Context, type Maybe } from '../context';
import { CampaignId, CommandId, Field, ObjectType, OptionalArg } from '../decorators';
import { descriptionOf, inputType, plain } from '../from-zod';
import { ForwardPaging, PageInfo, pageOf } from '../paging';
import { CampaignNode } from '../types/campaign';
import { NewCampaignResult } from '../types/results';
import { RulesetNode, rulesetNode } from '../types/ruleset';
import { RulesetId } from '../types/shared';

const ForkInput = inputType(ForkCampaign);

@InputType({ description: 'A new campaign. It starts on day 1 at 08:00.' })
class CreateCampaignInput {
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => RulesetId, 'The rules that it plays under.') ruleset!: string;
  @Field(
    () => Boolean,
    "Start with the ruleset's own catalogue. Without it, only ADND_SPELL_POINTS has any: its ten Universal spells.",
    {
      defaultValue: true,
    },
  )
  starterSpells!: boolean;
}

const CreateCampaign = z.object({ name: name(''), ruleset: z.string(), starterSpells: z.boolean() });

@ObjectType('CampaignListing', "A campaign's name, without loading it.")
class CampaignListing {
  @Field(() => ID, "The campaign's id.") id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => RulesetId, 'The rules that it plays under.') ruleset!: string;
}

@ObjectType('CampaignConnection', 'A page of campaigns, oldest first.')
class CampaignConnection {
  @Field(() => [CampaignListing], 'The campaigns.') nodes!: CampaignListing[];
  @Field(() => PageInfo, 'Where the page stands.') pageInfo!: PageInfo;
  @Field(() => Int, 'How many there are in all.') totalCount!: number;
}

export async function newCampaignResult(
  context: Context,
  { refusals, campaign }: Founded,
): Promise<NewCampaignResult> {
  if (!campaign) return { accepted: false, refusals };
  const { token } = await context.services.tokens.issue(campaign.id, { name: 'DM', role: 'DM' });
  return { accepted: true, refusals, campaign: new CampaignNode(campaign.view(true)), dmToken: token };
}

@Resolver()
export class CampaignResolver {
  @Query(() => CampaignNode, {
    nullable: true,
    description: "A campaign. Null if unknown or not the caller's.",
  })
  async campaign(
    @Ctx() context: Context,
    @Arg('id', () => ID) id: string,
    @OptionalArg('asOf', () => ID, 'An event id: the campaign as it was known just after that event.')
    asOf: Maybe<string>,
  ): Promise<CampaignNode | undefined> {
    const view = await context.view(id);
    if (!view || asOf == null) return view && new CampaignNode(view);
    const event = view.event(asOf);
    return event && new CampaignNode(view.asOf(event));
  }

  @Query(() => CampaignConnection, {
    description: "The caller's campaigns: every one for the admin, and otherwise the token's own.",
  })
  async campaigns(
    @Ctx() context: Context,
    @Args(() => ForwardPaging) paging: ForwardPaging,
  ): Promise<CampaignConnection> {
    const { caller } = context;
    const listings = (await context.services.campaigns.list()).filter(({ campaignId }) =>
      belongsTo(caller, campaignId),
    );
    return pageOf(
      listings,
      paging,
      (cursor) => listings.findIndex(({ campaignId }) => campaignId === cursor),
      (listing) => ({ ...listing, id: listing.campaignId }),
    );
  }

  @Query(() => [RulesetNode], { description: 'The rulesets that a campaign can play under. Needs no token.' })
  rulesets(): RulesetNode[] {
    return RULESETS.map(rulesetNode);
  }

  @Mutation(() => NewCampaignResult, { description: "Make a campaign. Needs the server's admin token." })
  async createCampaign(
    @Ctx() context: Context,
    @CommandId() commandId: Maybe<string>,
    @Arg('input', () => CreateCampaignInput) given: CreateCampaignInput,
  ): Promise<NewCampaignResult> {
    const { caller, services } = context;
    requireAdmin(caller, 'create a campaign');
    const input = checkInput('createCampaign', CreateCampaign, given);
    return newCampaignResult(
      context,
      await services.campaigns.create(checkedCommandId(commandId), caller.author, input),
    );
  }

  @Mutation(() => NewCampaignResult, { description: `${descriptionOf(ForkCampaign)} For a DM.` })
  async forkCampaign(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @CommandId() commandId: Maybe<string>,
    @Arg('input', () => ForkInput) given: object,
  ): Promise<NewCampaignResult> {
    const campaign = await context.campaignAsDm(campaignId, 'fork the campaign');
    const origin = { campaign, author: context.caller.author, commandId: checkedCommandId(commandId) };
    const input = checkInput('forkCampaign', ForkCampaign, plain(given));
    return newCampaignResult(context, await forkCampaign(context.services.campaigns, origin, input));
  }
}
