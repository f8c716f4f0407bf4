import { z } from 'zod';
import type { CampaignLog, RecordedEvent } from '../../projections/log';
import { faultIn } from '../../schema/check-input';
import { Metadata } from '../../schema/command-record';
import { isKind } from '../../schema/event-kind';
import { CampaignCreated, HistoryChanged, HouseRulesChanged } from '../../schema/events';
import { TableRules } from '../../schema/table-rules';
import { politely } from '../event-loop/politely';
import { checkSteps } from '../rules/check-step';
import { EVENT_KINDS, rulesetOf } from '../rules/registry';
import { newLog } from './campaign';

const Envelope = z.strictObject({
  id: z.uuid(),
  type: z.string(),
  data: z.looseObject({}),
  metadata: Metadata,
});

export function requireShape(shape: z.ZodType, value: unknown): void {
  const fault = faultIn(shape, value);
  if (fault) throw new Error(fault);
}

function checkEvent(event: RecordedEvent): void {
  requireShape(Envelope, event);
  const kind = EVENT_KINDS.get(event.type);
  if (!kind) throw new Error(`Its type, ${event.type}, is unknown.`);
  requireShape(kind.shape, event.data);
}

/** The parts of an event that only the campaign's ruleset can judge. */
function checkAgainstRules(log: CampaignLog, event: RecordedEvent): void {
  const ruleset = rulesetOf(log.rulesetId);
  const scripts =
    isKind(event, HistoryChanged) && 'edits' in event.data.change ? event.data.change.edits : [];
  const steps = [
    ...(event.metadata.command?.steps ?? []),
    ...scripts.flatMap((edit) => ('script' in edit && edit.script?.steps) || []),
  ];
  const [refusal] =
    checkSteps(
      ruleset,
      steps.filter(({ type }) => type in ruleset.commands),
    ).refusals ?? [];
  if (refusal) throw new Error(refusal.message);
  if (event.type !== CampaignCreated.type && event.type !== HouseRulesChanged.type) return;
  const settings = TableRules.extend(ruleset.houseRules.shape.shape);
  requireShape(
    event.type === CampaignCreated.type ? settings : settings.partial(),
    (event.data as { settings?: object }).settings,
  );
}

/**
 * Checks each event against its stored shape, and folds every timeline that the campaign has had. Loading skips the
 * checks for speed; this is for what comes from outside, and for `castlog verify`.
 */
export async function checkLog(
  count: number,
  eventAt: (index: number) => unknown,
  progress?: (done: number) => void,
) {
  const events: RecordedEvent[] = [];
  const ids = new Set<string>();
  let log: CampaignLog | undefined;
  await politely(0, count, (index) => {
    try {
      const event = eventAt(index) as RecordedEvent;
      checkEvent(event);
      if (ids.has(event.id)) throw new Error(`Its id, ${event.id}, is used twice.`);
      log ??= newLog(event);
      checkAgainstRules(log, event);
      log.add([event]);
      void log.timeline.state;
      ids.add(event.id);
      events.push(event);
      progress?.(index + 1);
    } catch (cause) {
      throw new Error(`Event ${index + 1} is not sound. ${cause instanceof Error ? cause.message : ''}`, {
        cause,
      });
    }
  });
  if (!log) throw new Error('It has no events.');
  if (log.endsMidCommand) throw new Error('It ends in the middle of a command.');
  return { log, events };
}
