import type { Progress } from '../../schema/webhooks';
import { delayOf } from './progress';
import type { Webhook } from './roster';
import type { Attempt } from './sender';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

export const DEFAULT_PACE = {
  /** How long a receiver has to answer. */
  timeoutMs: 10 * SECOND,
  /** A lease that has not been renewed for this long is anyone's. It outlasts a checkpoint and a request together. */
  leaseMs: 20 * SECOND,
  /** How often a busy courier saves its cursor, which renews its lease. */
  checkpointMs: 2 * SECOND,
  /** How long a courier with nothing to send keeps its lease, so that a burst costs one claim. */
  lingerMs: SECOND,
  /** How often to look again for a first webhook, at another's lease, or at a store that failed or does not say what changed. */
  pollMs: SECOND,
  /** How long a request may still take once its courier is told to stop. */
  graceMs: 2 * SECOND,
  firstRetryMs: SECOND,
  longestRetryMs: 15 * MINUTE,
  giveUpMs: 3 * DAY,
};
export type Pace = Readonly<typeof DEFAULT_PACE>;

const instant = (ms: number): string => new Date(ms).toISOString();

/** Doubles with each failure, less up to a fifth, so that webhooks that failed together do not return together. */
const backOffMs = (failures: number, { firstRetryMs, longestRetryMs }: Pace): number =>
  Math.min(longestRetryMs, firstRetryMs * 2 ** (failures - 1)) * (1 - Math.random() / 5);

/** A webhook's progress after an attempt to deliver everything up to `eventId`. */
export function afterAttempt(
  webhook: Webhook,
  progress: Progress,
  eventId: string | undefined,
  { error, httpStatus, gone, restMs = 0 }: Attempt,
  pace: Pace,
  now = Date.now(),
): Progress {
  const { edition } = webhook;
  const at = instant(now);
  const after = (ms: number) => instant(now + Math.ceil(Math.min(ms, DAY)));
  if (error === undefined) {
    const delay = restMs > 0 ? { edition, failures: 0, since: at, until: after(restMs) } : undefined;
    return { ...progress, cursor: eventId, deliveredAt: at, delay };
  }
  const earlier = delayOf(webhook, progress);
  const since = earlier?.failures ? earlier.since : at;
  const failures = (earlier?.failures ?? 0) + 1;
  const hopeless = gone || now - Date.parse(since) >= pace.giveUpMs;
  const until = hopeless ? undefined : after(Math.max(restMs, backOffMs(failures, pace)));
  return {
    ...progress,
    lastError: { message: error, httpStatus, at },
    delay: { edition, failures, since, until },
  };
}
