import { ok } from 'node:assert';
import type { Step } from '../../schema/command-record';
import { ADMIN_TOKEN } from '../contenders/processes';
import { spellList } from '../data/spell-list';
import { RESULT } from '../load/requests';
import type { Operation, Seat, Timed } from './seat';

const CHANGE = '{ accepted events { id summary } }';
const reason = 'A slip of the pen.';

const firstRewinds = new WeakMap<Seat, { type: string; eventId: string | undefined }>();

/** A command of the rules, each time from the same moment: the one at which its sample is accepted. */
export const ruleCommand = (type: string, outcome?: string): Operation => ({
  name: `Mutation.${type}`,
  ofTheRules: true,
  async prepare(seat) {
    const samples = seat.table.samples.filter(({ step }) => step.type === type);
    const sample = samples.find((each) => each.outcome === outcome) ?? samples[0];
    ok(sample);
    const last = firstRewinds.get(seat);
    // The rewind for the last command may have retracted this one's moment.
    if (last && last.type !== type) await seat.undo(last.eventId)();
    const { events } = await seat.rewind(sample.afterEventId)();
    if (last?.type !== type) firstRewinds.set(seat, { type, eventId: events[0]?.id });
    return seat.command(sample.step);
  },
});

/** A mutation whose arguments are all variables, given as `name: Type`. */
function call<Data>(
  seat: Seat,
  name: string,
  types: Record<string, string>,
  variables: object,
  selection: string,
) {
  const entries = Object.entries({ campaignId: 'ID!', ...types });
  const declared = entries.map(([key, type]) => `$${key}: ${type}`).join(', ');
  const passed = entries.map(([key]) => `${key}: $${key}`).join(', ');
  const send = seat.request<{ result: Data }>(
    `mutation(${declared}) { result: ${name}(${passed}) ${selection} }`,
    variables,
  );
  return async () => (await send()).result;
}

const accepted = (send: () => Promise<{ accepted: boolean }>) => async () => ok((await send()).accepted);

const issueToken = (seat: Seat) =>
  call<{ tokenId: string }>(
    seat,
    'issueToken',
    { input: 'IssueTokenInput!' },
    { input: { name: 'Guest', role: 'PLAYER' } },
    '{ tokenId token }',
  );

const ofNewToken =
  (name: string, types: Record<string, string>, variables: (seat: Seat) => object) => async (seat: Seat) => {
    const { tokenId } = await issueToken(seat)();
    return call(seat, name, { tokenId: 'ID!', ...types }, { tokenId, ...variables(seat) }, '{ tokenId }');
  };

let imports = 0;

export function importStep(spells: number): Step {
  const contentBase64 = Buffer.from(spellList(spells, `import ${++imports}`)).toString('base64');
  return { type: 'importSpells', input: { fileName: 'spells.csv', contentBase64 } };
}

const RECIPES: Record<string, (seat: Seat) => Timed | Promise<Timed>> = {
  submitCommands(seat) {
    const [cast, refund] = seat.table.cycle.map(({ type, input }) => ({ [type]: input }));
    const commands = [refund, cast, refund];
    return accepted(call(seat, 'submitCommands', { commands: '[CommandInput!]!' }, { commands }, RESULT));
  },
  setCasterHidden: (seat) =>
    seat.command({ type: 'setCasterHidden', input: { casterId: seat.casterId, hidden: false } }),
  async rewind(seat) {
    const target = await seat.change();
    await seat.change();
    return seat.rewind(target);
  },
  async undoHistoryChange(seat) {
    const target = await seat.change();
    await seat.change();
    return seat.undo((await seat.rewind(target)()).events[0]?.id);
  },
  async amendHistory(seat) {
    const edits = [{ eventId: await seat.change(), void: true }];
    await seat.change();
    return seat.command({ type: 'amendHistory', input: { edits, reason } }, CHANGE);
  },
  takeBack: async (seat) => seat.command({ type: 'takeBack', input: { eventId: await seat.change() } }),
  importSpells: (seat) => seat.command(importStep(10)),
  issueToken,
  assignCasters: ofNewToken('assignCasters', { casterIds: '[ID!]!' }, ({ casterId }) => ({
    casterIds: [casterId],
  })),
  revokeToken: ofNewToken('revokeToken', {}, () => ({})),
  createCampaign: (seat) =>
    seat.request(
      'mutation($input: CreateCampaignInput!) { createCampaign(input: $input) { dmToken campaign { id } } }',
      { input: { name: 'Another', ruleset: seat.table.ruleset } },
      ADMIN_TOKEN,
    ),
};

/** Each sample has a webhook of its own, which hears of no event that is sent, and is deleted before the next. */
function webhookRecipes(receiverUrl: string): typeof RECIPES {
  const made = new Map<Seat, string>();
  const about = (seat: Seat, name: string, selection: string, types = {}, variables = {}) =>
    call<{ delivered?: boolean }>(
      seat,
      name,
      { webhookId: 'ID!', ...types },
      { webhookId: made.get(seat), ...variables },
      selection,
    );

  const deleteWebhook = (seat: Seat) => {
    const send = about(seat, 'deleteWebhook', '');
    made.delete(seat);
    return send;
  };

  async function createWebhook(seat: Seat) {
    if (made.has(seat)) await deleteWebhook(seat)();
    const input = { name: 'Bot', url: receiverUrl, kinds: ['CampaignForked'] };
    const send = call<{ webhook: { id: string } }>(
      seat,
      'createWebhook',
      { input: 'CreateWebhookInput!' },
      { input },
      '{ webhook { id } }',
    );
    return async () => made.set(seat, (await send()).webhook.id);
  }

  const ofNewWebhook = (recipe: (seat: Seat) => Timed | Promise<Timed>) => async (seat: Seat) => {
    await createWebhook(seat).then((create) => create());
    return recipe(seat);
  };

  const pause = (seat: Seat) => about(seat, 'pauseWebhook', '{ status }');
  return {
    createWebhook,
    updateWebhook: ofNewWebhook((seat) =>
      about(
        seat,
        'updateWebhook',
        '{ status }',
        { input: 'UpdateWebhookInput!' },
        { input: { name: 'Renamed' } },
      ),
    ),
    replaceWebhookSecret: ofNewWebhook((seat) => about(seat, 'replaceWebhookSecret', '{ secret }')),
    pauseWebhook: ofNewWebhook(pause),
    resumeWebhook: ofNewWebhook((seat) =>
      pause(seat)().then(() => about(seat, 'resumeWebhook', '{ status }')),
    ),
    testWebhook: ofNewWebhook(
      (seat) => async () => ok((await about(seat, 'testWebhook', '{ delivered }')()).delivered),
    ),
    deleteWebhook: ofNewWebhook(deleteWebhook),
  };
}

/** The mutations that are no command of the rules. */
export const otherMutations = (receiverUrl: string): Operation[] =>
  Object.entries({ ...RECIPES, ...webhookRecipes(receiverUrl) }).map(([name, prepare]) => ({
    name: `Mutation.${name}`,
    mostTurns: name === 'testWebhook' ? 20 : undefined,
    prepare,
  }));

/** These come last, since their copies push the others out of the server's memory. */
export const COPIES: readonly Operation[] = [
  {
    name: 'Mutation.forkCampaign',
    wholeLog: true,
    prepare: (seat) =>
      seat.command({ type: 'forkCampaign', input: { name: 'What if' } }, '{ accepted dmToken }'),
  },
  {
    name: 'Mutation.importCampaign',
    wholeLog: true,
    async prepare(seat) {
      const { input } = await seat.request<{ input: object }>(
        'query($campaignId: ID!) { input: exportCampaign(campaignId: $campaignId) { contentBase64 } }',
      )();
      // Once the campaign has moved on, its archive is written as a copy.
      await seat.change();
      const send = seat.request<{ result: { accepted: boolean } }>(
        'mutation($input: ImportCampaignInput!) { result: importCampaign(input: $input) { accepted } }',
        { input },
        ADMIN_TOKEN,
      );
      return accepted(async () => (await send()).result);
    },
  },
];
