import { GraphQLDateTime } from 'graphql-scalars';
import { Arg, Ctx, ID, InputType, Int, Mutation, Query, Resolver } from 'type-graphql';
import { checkInput } from '../../../schema/check-input';
import { WebhookFormat, WebhookSettings, WebhookView, type Progress } from '../../../schema/webhooks';
import type { Campaign } from '../../campaigns/campaign';
import { isDiscordUrl } from '../../webhooks/discord-format';
import { delayOf, firstOwed } from '../../webhooks/progress';
import type { Webhook } from '../../webhooks/roster';
import { wants } from '../../webhooks/wanted';
import type { Context } from '../context';
import { CampaignId, enumType, Field, ObjectType, OPTIONAL } from '../decorators';
import { outputType, plain } from '../from-zod';
import { EventKindName } from '../types/event-kinds';

const ChangedSettings = WebhookSettings.partial();
const FormatType = outputType(WebhookFormat);
const ViewType = outputType(WebhookView);

const StatusType = enumType('WebhookStatus', 'How a webhook is doing.', {
  ACTIVE: 'Events go out as they are recorded.',
  RETRYING: 'The last attempt failed. Castlog will try again, and later events wait their turn.',
  STOPPED: 'The receiver is gone, or failed for three days. Events wait until it is changed or resumed.',
  PAUSED: 'A DM paused it. Events wait until it is resumed.',
});

const NAME = 'What the DM calls it.';
const TARGET = 'Where to post. It may hold a secret, so only its origin is ever shown again.';
const KINDS =
  'The kinds of event to send, with each change of history that touches one. Empty for every kind.';

@InputType({ description: 'Send what the campaign records from now on to a URL.' })
class CreateWebhookInput {
  @Field(() => String, NAME) name!: string;
  @Field(() => String, TARGET) url!: string;
  @Field(
    () => FormatType,
    "What it sends. Without it: DISCORD for one of Discord's URLs, and otherwise JSON.",
    OPTIONAL,
  )
  format?: string;
  @Field(() => ViewType, 'What it may see.', { defaultValue: 'OBSERVER' }) view!: string;
  @Field(() => [EventKindName], KINDS, { defaultValue: [] }) kinds!: string[];
}

@InputType({ description: 'What is left out stays as it is. A change applies to pending events too.' })
class UpdateWebhookInput {
  @Field(() => String, NAME, OPTIONAL) name?: string;
  @Field(() => String, TARGET, OPTIONAL) url?: string;
  @Field(() => FormatType, 'What it sends.', OPTIONAL) format?: string;
  @Field(() => ViewType, 'What it may see.', OPTIONAL) view?: string;
  @Field(() => [EventKindName], KINDS, OPTIONAL) kinds?: string[];
}

@ObjectType('WebhookError', 'An attempt that failed.')
class WebhookError {
  @Field(() => String, 'What went wrong.') message!: string;
  @Field(() => Int, "The receiver's status, if it answered.", OPTIONAL) httpStatus?: number;
  @Field(() => GraphQLDateTime, 'When.') at!: string;
}

@ObjectType('Webhook', 'A webhook, without its secrets. What it says of deliveries may be two seconds old.')
class WebhookNode {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, NAME) name!: string;
  @Field(() => String, 'The scheme, host and port of its URL.') origin!: string;
  @Field(() => FormatType, 'What it sends.') format!: string;
  @Field(() => ViewType, 'What it may see.') view!: string;
  @Field(() => [EventKindName], KINDS) kinds!: string[];
  @Field(() => String, 'The name of the DM who made it.') createdBy!: string;
  @Field(() => StatusType, 'How it is doing.') status!: string;
  @Field(() => Int, 'How many events it has yet to deliver.') pendingEvents!: number;
  @Field(() => GraphQLDateTime, 'When it last delivered one.', OPTIONAL) lastDeliveredAt?: string;
  @Field(() => WebhookError, 'Its latest failure, even if it has recovered since.', OPTIONAL)
  lastError?: WebhookError;
  @Field(() => Int, 'How many attempts in a row have failed.') failedAttempts!: number;
  @Field(() => GraphQLDateTime, 'While it is retrying: when it next will.', OPTIONAL) nextAttemptAt?: string;
}

@ObjectType('WebhookWithSecret', 'A webhook, and the secret that signs its requests.')
class WebhookWithSecret {
  @Field(() => WebhookNode, 'The webhook.') webhook!: WebhookNode;
  @Field(() => String, 'For a Standard Webhooks library. It is shown only this once.') secret!: string;
}

@ObjectType('WebhookTestResult', 'How a test delivery went.')
class WebhookTestResult {
  @Field(() => Boolean, 'Whether the receiver took it.') delivered!: boolean;
  @Field(() => Int, "The receiver's status, if it answered.", OPTIONAL) httpStatus?: number;
  @Field(() => String, 'What went wrong.', OPTIONAL) error?: string;
}

function statusOf({ paused }: Webhook, delay: Progress['delay']): string {
  if (paused) return 'PAUSED';
  if (!delay?.failures) return 'ACTIVE';
  return delay.until ? 'RETRYING' : 'STOPPED';
}

async function shown(context: Context, campaign: Campaign, webhook: Webhook): Promise<WebhookNode> {
  const progress = await context.services.webhooks.progressOf(webhook);
  // Another instance may have delivered events that this one has not read yet.
  await campaign.catchUp();
  const { id, name, url, format, view, kinds, createdBy } = webhook;
  const seen = campaign.view(view === 'DM');
  const owed = campaign.log.events.slice(firstOwed(campaign.log, webhook, progress));
  const delay = delayOf(webhook, progress);
  const status = statusOf(webhook, delay);
  return {
    id,
    name,
    origin: new URL(url).origin,
    format,
    view,
    kinds,
    createdBy,
    status,
    pendingEvents: owed.filter((event) => seen.sees(event) && wants(webhook, event, seen)).length,
    lastDeliveredAt: progress.deliveredAt,
    lastError: progress.lastError,
    failedAttempts: delay?.failures ?? 0,
    nextAttemptAt: status === 'RETRYING' ? delay?.until : undefined,
  };
}

const WebhookId = () => Arg('webhookId', () => ID);

@Resolver()
export class WebhookResolver {
  @Query(() => [WebhookNode], { description: "A campaign's webhooks, oldest first. For a DM." })
  async webhooks(@Ctx() context: Context, @CampaignId() campaignId: string): Promise<WebhookNode[]> {
    const campaign = await context.campaignAsDm(campaignId, 'list webhooks');
    const webhooks = await context.services.webhooks.list(campaign.id);
    return Promise.all(webhooks.map((webhook) => shown(context, campaign, webhook)));
  }

  @Mutation(() => WebhookWithSecret, { description: 'Make a webhook. For a DM.' })
  async createWebhook(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @Arg('input', () => CreateWebhookInput) given: CreateWebhookInput,
  ): Promise<WebhookWithSecret> {
    const campaign = await context.campaignAsDm(campaignId, 'make a webhook');
    const format = given.format ?? (isDiscordUrl(given.url) ? 'DISCORD' : 'JSON');
    const settings = checkInput('createWebhook', WebhookSettings, plain({ ...given, format }));
    const webhook = await context.services.webhooks.create(campaign, settings, context.caller.author.name);
    return { webhook: await shown(context, campaign, webhook), secret: webhook.secret };
  }

  @Mutation(() => WebhookNode, {
    description: 'Change a webhook. If it was failing, it tries at once. For a DM.',
  })
  async updateWebhook(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @WebhookId() webhookId: string,
    @Arg('input', () => UpdateWebhookInput) given: object,
  ): Promise<WebhookNode> {
    const campaign = await context.campaignAsDm(campaignId, 'change a webhook');
    const settings = checkInput('updateWebhook', ChangedSettings, plain(given));
    return shown(context, campaign, await context.services.webhooks.change(campaign, webhookId, settings));
  }

  @Mutation(() => WebhookWithSecret, { description: 'Sign with a new secret from now on. For a DM.' })
  async replaceWebhookSecret(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @WebhookId() webhookId: string,
  ): Promise<WebhookWithSecret> {
    const campaign = await context.campaignAsDm(campaignId, "replace a webhook's secret");
    const webhook = await context.services.webhooks.replaceSecret(campaign, webhookId);
    return { webhook: await shown(context, campaign, webhook), secret: webhook.secret };
  }

  @Mutation(() => WebhookNode, { description: "Hold a webhook's events back until it is resumed. For a DM." })
  async pauseWebhook(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @WebhookId() webhookId: string,
  ): Promise<WebhookNode> {
    const campaign = await context.campaignAsDm(campaignId, 'pause a webhook');
    return shown(context, campaign, await context.services.webhooks.pause(campaign, webhookId));
  }

  @Mutation(() => WebhookNode, {
    description: 'Have a webhook that is paused, stopped or retrying send at once. For a DM.',
  })
  async resumeWebhook(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @WebhookId() webhookId: string,
    @Arg('skipPending', () => Boolean, { defaultValue: false, description: 'Never send the pending events.' })
    skipPending: boolean,
  ): Promise<WebhookNode> {
    const campaign = await context.campaignAsDm(campaignId, 'resume a webhook');
    return shown(context, campaign, await context.services.webhooks.resume(campaign, webhookId, skipPending));
  }

  @Mutation(() => ID, { description: 'End a webhook for good, and return its id. For a DM.' })
  async deleteWebhook(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @WebhookId() webhookId: string,
  ): Promise<string> {
    await context.services.webhooks.delete(
      await context.campaignAsDm(campaignId, 'delete a webhook'),
      webhookId,
    );
    return webhookId;
  }

  @Mutation(() => WebhookTestResult, {
    description: 'Send one signed test request, and wait for it. For a DM.',
  })
  async testWebhook(
    @Ctx() context: Context,
    @CampaignId() campaignId: string,
    @WebhookId() webhookId: string,
  ): Promise<WebhookTestResult> {
    const campaign = await context.campaignAsDm(campaignId, 'test a webhook');
    const { error, httpStatus } = await context.services.webhooks.test(campaign, webhookId);
    return { delivered: error === undefined, httpStatus, error };
  }
}
