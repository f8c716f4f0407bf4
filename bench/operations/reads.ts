import { ok } from 'node:assert';
import {
  assertObjectType,
  getNamedType,
  isInterfaceType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  type GraphQLField,
} from 'graphql';
import { castlogSchema } from '../../src/api/schema';
import { sheetRequest } from '../load/requests';
import { dataOf } from '../load/connection';
import type { Operation, Seat } from './seat';

type Field = GraphQLField<unknown, unknown>;

const DEPTH = 2;
const PAGE = 50;
const WHOLE_LOG = ['Query.exportCampaign', 'Campaign.historyCsv', 'Campaign.sessions'];

/** The types whose fields are timed one by one, and the way to each. */
const PATHS: Record<string, (seat: Seat, field: string) => string> = {
  Query: (_, field) => `{ ${field} }`,
  Campaign: ({ table }, field) => `{ campaign(id: "${table.id}") { ${field} } }`,
  Caster: (seat, field) =>
    `{ campaign(id: "${seat.table.id}") { caster(id: "${seat.casterId}") { ${field} } } }`,
  Session: ({ table }, field) =>
    `{ campaign(id: "${table.id}") { session(id: "${table.sessionId}") { ${field} } } }`,
};

const isPlain = ({ args, extensions }: Field): boolean => args.length === 0 && !extensions.complexity;

/** Everything below a field that takes no arguments and is not timed on its own. */
function selectionOf(field: Field, depth = DEPTH): string {
  const type = getNamedType(field.type);
  if (!isObjectType(type) && !isInterfaceType(type)) return '';
  const levels = type.name in PATHS ? 0 : depth;
  const fields = Object.values(type.getFields())
    .filter((each) => isPlain(each) && (levels > 0 || isLeafType(getNamedType(each.type))))
    .map((each) => `${each.name} ${selectionOf(each, levels - 1)}`);
  return `{ __typename ${fields.join(' ')} }`;
}

function argumentsOf({ table, casterId }: Seat, field: Field): string {
  const [cast, refund] = table.cycle;
  const ids: Record<string, unknown> = {
    campaign: table.id,
    caster: casterId,
    event: table.samples[0]?.afterEventId,
  };
  const values: Record<string, unknown> = {
    id: ids[field.name],
    campaignId: table.id,
    spell: cast.input.spell,
    pool: refund.input.pool,
    minute: table.minute,
  };
  const given = field.args
    .filter(isRequiredArgument)
    .map(({ name }) => `${name}: ${JSON.stringify(values[name])}`);
  const paging =
    field.args.find(({ name }) => name === 'last') ?? field.args.find(({ name }) => name === 'first');
  if (paging) given.push(`${paging.name}: ${PAGE}`);
  return given.length > 0 ? `(${given.join(', ')})` : '';
}

/** Each read follows a change, so that nothing which is remembered about the last state can help it. */
function reading(type: string, name: string, fields: (seat: Seat) => string): Operation {
  return {
    name: `${type}.${name}`,
    wholeLog: WHOLE_LOG.includes(`${type}.${name}`),
    ofThePast: name === 'atGameTime',
    async prepare(seat) {
      await seat.change();
      const read = seat.request<Record<string, unknown>>(PATHS[type]?.(seat, fields(seat)) ?? '');
      return async () => ok(Object.values(await read()).every(Boolean));
    },
  };
}

const newcomers = new WeakMap<Seat, string>();

async function newcomerAt(seat: Seat): Promise<string> {
  const sample = seat.table.samples.find(({ step }) => step.type === 'createCaster');
  ok(sample);
  const { caster } = await seat.command<{ caster: { id: string } }>(sample.step)();
  newcomers.set(seat, caster.id);
  return caster.id;
}

/** Of a like caster in each campaign: a veteran's sheet can be five times as long as another's. */
export const SHEET: Operation = {
  name: 'A sheet',
  async prepare(seat) {
    const request = sheetRequest(seat.table, newcomers.get(seat) ?? (await newcomerAt(seat)));
    return async () =>
      ok(dataOf<{ campaign: { caster: unknown } }>(await seat.client.send(request)).campaign.caster);
  },
};

/** From the schema itself: every query, and every field of a campaign, a caster or a session that is more than a value. */
export const READS: readonly Operation[] = Object.keys(PATHS).flatMap((type) =>
  Object.values(assertObjectType(castlogSchema().getType(type)).getFields())
    .filter((field) => type === 'Query' || !isPlain(field) || !isLeafType(getNamedType(field.type)))
    .map((field) =>
      reading(type, field.name, (seat) => `${field.name}${argumentsOf(seat, field)} ${selectionOf(field)}`),
    ),
);
