/** Game time is whole minutes from day 1, 00:00. */
export type Minutes = number;

export const HOUR: Minutes = 60;
export const DAY: Minutes = 24 * HOUR;
export const CAMPAIGN_START: Minutes = 8 * HOUR;
/** Nearly four thousand years, and within what a GraphQL Int holds. */
export const END_OF_TIME: Minutes = 2_000_000_000;

export const dayOf = (minute: Minutes): number => Math.floor(minute / DAY) + 1;

export const nextMidnight = (minute: Minutes): Minutes => dayOf(minute) * DAY;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

export const timeLabel = (minute: Minutes): string =>
  `Day ${dayOf(minute)}, ${twoDigits(Math.floor((minute % DAY) / HOUR))}:${twoDigits(minute % HOUR)}`;

const counted = (amount: number, unit: string): string => (amount === 0 ? '' : `${amount}${unit} `);

/** Such as "15h 30m". Work of up to three days is told in hours, as the rules tell it. */
export function duration(minutes: Minutes): string {
  const days = minutes < 3 * DAY ? 0 : Math.floor(minutes / DAY);
  const hours = Math.floor((minutes - days * DAY) / HOUR);
  return (counted(days, 'd') + counted(hours, 'h') + counted(minutes % HOUR, 'm')).trimEnd() || '0m';
}
