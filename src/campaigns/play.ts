import { casterOf, type CampaignState } from '../../projections/campaign';
import type { Step } from '../../schema/command-record';
import { forbidden } from '../../schema/errors';
import { CasterVisibilitySet } from '../../schema/events';
import type { Refusal } from '../../schema/refusal';
import { requireDm, requirePlayer, type Caller } from '../access/caller';
import { checkSteps } from '../rules/check-step';
import { decide, type CommonInput } from '../rules/decide';
import type { RollRequest } from '../rules/dice';
import { unknownCaster } from '../rules/ruling';
import type { Campaign } from './campaign';
import { minter } from './minted-ids';
import { identified, type Receipt, type Verdict } from './order';
import { owedDice } from './server-dice';

/** Who sends a command to which campaign, and under what id. */
export interface Sending {
  readonly campaign: Campaign;
  readonly caller: Caller;
  readonly commandId: string;
}

export interface PlayReport {
  readonly rollsOwed: readonly RollRequest[];
}

/** Throws if a player may not send the step. To them a hidden caster is an unknown one. */
function playersRights({ campaign, caller }: Sending, state: CampaignState, step: Step): Refusal[] {
  const { ruleset } = campaign;
  const { casterId = '', override, rolls = [] }: CommonInput = step.input;
  const dmsPart = override === undefined ? ruleset.commands[step.type]?.needsDm?.(step.input) : 'an override';
  if (dmsPart) requireDm(caller, `give ${dmsPart}`);
  if (
    !state.settings.playersRollDice &&
    rolls.some(({ purpose }) => !ruleset.alwaysAtTable?.includes(purpose))
  ) {
    throw forbidden('The DM has not allowed players to enter table dice (the house rule playersRollDice).');
  }
  const caster = campaign.view(false).seesCaster(casterId) && casterOf(state, casterId);
  if (!caster) return [unknownCaster(casterId)];
  if (!caller.casterIds.includes(casterId)) throw forbidden(`${caster.name} is not one of your casters.`);
  return [];
}

/** Plays commands at the end of the timeline: one, or several that stand or fall together. */
export async function play(
  sending: Sending,
  sent: readonly Step[],
  dryRun = false,
): Promise<Receipt<PlayReport>> {
  const { campaign, caller, commandId } = sending;
  const { ruleset } = campaign;
  requirePlayer(caller);
  for (const { type } of sent) if (ruleset.commands[type]?.sender === 'DM') requireDm(caller, `send ${type}`);
  const checked = checkSteps(ruleset, sent);
  if (checked.refusals) return checked;
  const steps = checked.value;
  const byDm = caller.author.isDm;

  function decideOn(state: CampaignState): Verdict<PlayReport> {
    const unseen = byDm ? [] : steps.flatMap((step) => playersRights(sending, state, step));
    if (unseen.length > 0) return { refusals: unseen };
    const rollsOwed: RollRequest[] = [];
    const { dice, handBack } = campaign.dice.lend();
    const { mint, minted } = minter();
    let accepted = false;
    try {
      const {
        refusals,
        events,
        state: after,
      } = decide({ ruleset, state, byDm }, steps, {
        dice: dryRun ? owedDice(rollsOwed) : dice,
        mint,
      });
      accepted = refusals.length === 0;
      return { refusals, events: events.map(identified), state: after, minted, report: { rollsOwed } };
    } finally {
      if (!accepted) handBack();
    }
  }

  return campaign.writer.submit({ commandId, author: caller.author, steps, dryRun, decide: decideOn });
}

export function setCasterHidden(
  { campaign, caller, commandId }: Sending,
  input: { casterId: string; hidden: boolean },
): Promise<Receipt> {
  const { casterId, hidden } = input;
  return campaign.writer.submit({
    commandId,
    author: caller.author,
    steps: [{ type: 'setCasterHidden', input }],
    alone: true,
    decide(state) {
      // A caster whose creation is retracted still has a past to hide.
      if (!campaign.log.hidden.has(casterId)) return { refusals: [unknownCaster(casterId)] };
      const caster = casterOf(state, casterId) ?? { id: casterId, clock: state.clock };
      return { refusals: [], events: [identified(CasterVisibilitySet(caster, { hidden }))] };
    },
  });
}
