import { stringify } from 'csv-stringify/sync';
import { timeLabel } from '../../../projections/clock';
import type { LoggedEvent } from '../../../projections/entry';
import { sessionAt, sessionsOf } from '../../../projections/sessions';
import { history, type HistoryFilter } from '../../access/history';
import type { CampaignView } from '../../access/view';
import { politely } from '../../event-loop/politely';
import { arithmeticOf, changesOf, retractionSeen, summaryOf } from '../telling';

const HEADINGS = [
  'Event',
  'Recorded at',
  'Game time',
  'Session',
  'Entered by',
  'Caster',
  'Kind',
  'Summary',
  'Note',
  'Dice',
  'Arithmetic',
  'Changes',
  'Retracted by',
  'Retracted because',
  'Replaced by',
];

function row(view: CampaignView, event: LoggedEvent): (string | undefined)[] {
  const { id, type, data, version } = event;
  const retraction = retractionSeen(view, event);
  const whose = (casterId: string | undefined) =>
    casterId === undefined || data.casterId ? '' : `${view.casterName(casterId)} `;
  return [
    id,
    version.commit.command.recordedAt,
    timeLabel(data.at),
    sessionAt(sessionsOf(view.log, view.timeline), version.entry)?.name,
    version.command.author.name,
    data.casterId && view.casterName(data.casterId),
    type,
    summaryOf(view, event),
    data.note,
    data.rolls
      ?.map(
        ({ purpose, dice, total, physical }) => `${purpose} ${dice} = ${total}${physical ? ' (table)' : ''}`,
      )
      .join('; '),
    arithmeticOf(event)
      .map(({ label, amount }) => `${label} = ${amount}`)
      .join('; '),
    changesOf(view, event)
      .map(
        ({ casterId, label, before = 'none', after = 'none' }) =>
          `${whose(casterId)}${label}: ${before} → ${after}`,
      )
      .join('; '),
    retraction?.command.author.name,
    retraction?.reason,
    retraction?.replacement?.id,
  ];
}

/** Every cell is quoted and none can start a formula, so users' text stays text whatever a spreadsheet takes for the separator. */
const CELLS = { quoted_string: true, escape_formulas: true };
/** Setting the writer up costs more than writing a row. */
const ROWS_AT_ONCE = 128;

export async function auditCsv(view: CampaignView, filter: HistoryFilter): Promise<string> {
  // Listed at once, since a late post would shift the entries under a cursor that pauses.
  const events = [...history(view, filter)];
  const lines = [stringify([HEADINGS], { ...CELLS, bom: true })];
  await politely(0, events.length / ROWS_AT_ONCE, (page) => {
    const rows = events
      .slice(page * ROWS_AT_ONCE, (page + 1) * ROWS_AT_ONCE)
      .map((event) => row(view.today, event));
    lines.push(stringify(rows, CELLS));
  });
  return lines.join('');
}
