import { randomUUID } from 'node:crypto';
import { ID } from 'type-graphql';
import { RollPurpose } from '../../../schema/dice';
import type { Refusal } from '../../../schema/refusal';
import { ImportReport } from '../../../schema/spell-import';
import type { CampaignView } from '../../access/view';
import type { SpellsImported } from '../../campaigns/import-spells';
import type { Receipt } from '../../campaigns/order';
import type { PlayReport, Sending } from '../../campaigns/play';
import { castersInEither } from '../../campaigns/telling';
import { notation, type RollRequest } from '../../rules/dice';
import { rulesetOf } from '../../rules/registry';
import { valueChanges } from '../../rules/sheet';
import { Field, ObjectType, OPTIONAL } from '../decorators';
import { outputType } from '../from-zod';
import { CampaignNode } from './campaign';
import { CasterNode } from './caster';
import { EventNode, ValueChangeType } from './event';
import { eventNode } from './event-kinds';
import { RefusalType } from './shared';

const RollPurposeType = outputType(RollPurpose);
const ImportReportType = outputType(ImportReport);

@ObjectType(
  'OwedRoll',
  'A roll that will be made on commit. A dry run rolls nothing, and assumes a middling result.',
)
export class OwedRoll {
  @Field(() => ID, 'Whose it is.') casterId!: string;
  @Field(() => RollPurposeType, 'What it decides.') purpose!: RollPurpose;
  @Field(() => String, 'What it is about.') subject!: string;
  @Field(() => String, 'Such as 1d100.') dice!: string;
}

export const owedRoll = (request: RollRequest): OwedRoll => ({ ...request, dice: notation(request) });

@ObjectType('CasterChange', 'One caster before and after.')
class CasterChange {
  @Field(() => ID, 'The live id.') casterId!: string;
  @Field(() => String, 'Their name.') name!: string;
  @Field(() => CasterNode, 'Null if the change brings them in.', OPTIONAL) before?: CasterNode;
  @Field(() => CasterNode, 'Null if the change takes them out.', OPTIONAL) after?: CasterNode;
  @Field(() => [ValueChangeType], 'The values that differ; empty if none do.') changes!: ValueChangeType[];
}

/** What every answer to a command has. */
@ObjectType('Result', '')
export abstract class Result<Report = unknown> {
  protected readonly present: CampaignView;
  /** The campaign with the command applied. */
  protected readonly view: CampaignView;

  constructor(
    { campaign, caller }: Sending,
    protected readonly receipt: Receipt<Report>,
  ) {
    const { commit, state, repeated, preview } = receipt;
    this.present = campaign.view(caller.author.isDm);
    this.view = commit && !repeated ? this.present.justAfter(commit, state) : this.present;
    if (preview) this.view = this.present.along(preview.after, `preview-${randomUUID()}`);
  }

  @Field(() => Boolean, 'False if the rules said no, in which case nothing was written.')
  get accepted(): boolean {
    return this.receipt.refusals.length === 0;
  }

  @Field(() => [RefusalType], 'Every rule that stands in the way.')
  get refusals(): readonly Refusal[] {
    return this.receipt.refusals;
  }

  @Field(
    () => Boolean,
    'True if this command id had been sent before, so that this is the first answer again.',
  )
  get repeated(): boolean {
    return this.receipt.repeated ?? false;
  }

  @Field(
    () => [EventNode],
    'What was recorded. Empty for a refusal, a dry run, or a command that changed nothing.',
  )
  get events(): EventNode[] {
    const { present, receipt } = this;
    const events = receipt.commit ? present.log.eventsOf(receipt.commit) : [];
    return events.filter((event) => present.sees(event)).map((event) => eventNode(present, event));
  }

  @Field(() => [CasterChange], 'Each caster before and after, also in a dry run.')
  get casters(): CasterChange[] {
    const { present, receipt } = this;
    const timelines = receipt.preview ?? receipt.commit;
    if (!timelines) return [];
    const before = present.along(timelines.before, `before-${randomUUID()}`);
    const after = receipt.repeated ? present.along(timelines.after, `after-${randomUUID()}`) : this.view;
    return castersInEither(present, [before.state, after.state]).map((casterId) => ({
      casterId,
      name: after.casterName(casterId),
      before: CasterNode.in(before, casterId),
      after: CasterNode.in(after, casterId),
      changes: valueChanges(rulesetOf(present.log.rulesetId), casterId, before.state, after.state),
    }));
  }
}

@ObjectType('CommandResult', 'The answer to a command. The rules saying no is data, not an error.')
export class CommandResult extends Result {
  constructor(
    sending: Sending,
    receipt: Receipt,
    /** The caster that the input names, if it names one. */
    private readonly casterId?: string,
  ) {
    super(sending, receipt);
  }

  @Field(() => CasterNode, 'The caster concerned, with this command applied.', OPTIONAL)
  get caster(): CasterNode | undefined {
    const { commit, preview } = this.receipt;
    const command = commit?.command ?? preview?.after.at(preview.after.length - 1).command;
    return CasterNode.in(
      this.view,
      this.casterId ?? command?.minted?.find(({ kind }) => kind === 'caster')?.id,
    );
  }

  @Field(() => CampaignNode, 'The campaign with this command applied.')
  get campaign(): CampaignNode {
    return new CampaignNode(this.view);
  }

  @Field(() => [OwedRoll], 'In a dry run, the dice that the command would roll.')
  get rollsOwed(): OwedRoll[] {
    return (this.receipt.report as Partial<PlayReport> | undefined)?.rollsOwed?.map(owedRoll) ?? [];
  }

  @Field(() => ImportReportType, 'From `importSpells`, accepted or not.', OPTIONAL)
  get importReport(): ImportReport | undefined {
    return (this.receipt.report as Partial<SpellsImported> | undefined)?.importReport;
  }
}

@ObjectType(
  'NewCampaignResult',
  'A token is shown once and stored only as a hash, so a retry returns the same campaign with a fresh token.',
)
export class NewCampaignResult {
  @Field(() => Boolean, 'Whether the campaign was made.') accepted!: boolean;
  @Field(() => [RefusalType], 'Why not.') refusals!: readonly Refusal[];
  @Field(() => CampaignNode, 'The new campaign.', OPTIONAL) campaign?: CampaignNode;
  @Field(() => String, "A DM's token for it.", OPTIONAL) dmToken?: string;
}
