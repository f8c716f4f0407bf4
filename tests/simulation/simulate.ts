import { execute, parse, subscribe } from 'graphql';
import { Castlog } from '../../src/api/castlog';
import { adndSpellPoints } from '../../src/rules/rulesets/adnd-spell-points';
import { playbook } from '../play/adnd-spell-points';
import { Random } from '../play/random';
import { randomStep } from '../play/shared-moves';
import { Disk, faultyStore } from './faulty-store';
import { Scheduler } from './scheduler';

const INSTANCES = 3;
const RETRYABLE = ['STORE_UNAVAILABLE', 'OUTCOME_UNKNOWN'];
const EVENT =
  'id summary note casterId casterName changes { casterId label } ... on HistoryChanged { reason retractedEventIds restoredEventIds }';
const ANSWER = `accepted refusals { message } events { ${EVENT} }`;
const mutation = (name, argument, type) =>
  parse(
    `mutation($campaignId: ID!, $commandId: ID, $input: ${type}) { answer: ${name}(campaignId: $campaignId, commandId: $commandId, ${argument}: $input) { ${ANSWER} } }`,
  );

const SUBMIT = mutation('submitCommands', 'commands', '[CommandInput!]!');
const AMEND = mutation('amendHistory', 'input', 'AmendHistoryInput!');
const REWIND = mutation('rewind', 'input', 'RewindInput!');
const UNDO = mutation('undoHistoryChange', 'input', 'UndoHistoryChangeInput!');
const TAKE_BACK = mutation('takeBack', 'input', 'TakeBackInput');
const READ = parse(`query($campaignId: ID!, $eventId: ID!) { campaign(id: $campaignId) {
  event(id: $eventId) { id } casters { casterId name pools { key current } } history(last: 3, includeRetracted: true) { nodes { ${EVENT} } } } }`);
const ME = parse('{ me { name } }');
const ISSUE = parse(`mutation($campaignId: ID!) {
  issueToken(campaignId: $campaignId, input: { name: "Guest", role: OBSERVER }) { tokenId token } }`);
const REVOKE = parse(
  'mutation($campaignId: ID!, $tokenId: ID!) { revokeToken(campaignId: $campaignId, tokenId: $tokenId) { tokenId } }',
);
const FOLLOW = parse(
  `subscription($campaignId: ID!, $after: ID) { campaignEvents(campaignId: $campaignId, after: $after) { ${EVENT} } }`,
);

/** Several clients and instances over one faulty store. Returns all that each party saw, for the model to judge. */
export async function simulate(seed: number, turns: number) {
  const disk = new Disk();
  const random = new Random(seed);
  const scheduler = (Scheduler.current = new Scheduler(random));
  jest.spyOn(Math, 'random').mockImplementation(() => random.next());
  for (const clock of [Date, performance]) jest.spyOn(clock, 'now').mockImplementation(() => scheduler.now);
  let faultRate = 0;

  const boot = () => {
    const store = faultyStore(disk, { scheduler, random, faultRate: () => faultRate });
    return {
      castlog: new Castlog(store, { adminToken: 'admin', die: random.die }),
      feeds: new Set<AsyncIterator<unknown>>(),
      dead: false,
    };
  };
  const instances = Array.from({ length: INSTANCES }, boot);
  const seen = {
    disk,
    campaignId: '',
    commands: [],
    staleReads: [],
    servedRevoked: [],
    shownToPlayers: [],
    feeds: { dm: [], player: [] },
    sheets: [],
    restarts: 0,
    retries: 0,
  };

  async function ask(operate, instance, token, document, variableValues) {
    const visitor = await instance.castlog.authenticate(token).catch((error) => ({ error }));
    if (visitor.error) return { errors: [visitor.error] };
    return operate({
      schema: instance.castlog.schema,
      document,
      variableValues: { campaignId: seen.campaignId, ...variableValues },
      contextValue: visitor.newContext(),
    });
  }

  /** As a client would: to any instance, again and again until an answer arrives. */
  async function request(token, document, variables = {}, at?) {
    for (; ; seen.retries++) {
      const instance = at ?? random.pick(instances);
      const { data, errors } = await ask(execute, instance, token, document, variables);
      const code = errors?.[0].extensions?.code;
      if (errors && code !== 'BAD_USER_INPUT' && !RETRYABLE.includes(code)) throw errors[0];
      if (token !== 'admin') seen.shownToPlayers.push(JSON.stringify([data, errors?.[0].message]));
      if (!instance.dead && !RETRYABLE.includes(code) && !random.chance(faultRate)) return data;
      await scheduler.sleep(random.between(0, 30));
    }
  }

  async function command(token, document, input) {
    const commandId = `command ${seen.commands.length}`;
    const record = { commandId, answer: undefined };
    seen.commands.push(record);
    const answer = (record.answer = (await request(token, document, { commandId, input }))?.answer ?? {
      events: [],
    });
    const eventId = answer.events[0]?.id;
    if (eventId && !(await request(token, READ, { eventId })).campaign.event) seen.staleReads.push(commandId);
    return answer;
  }

  /** Every instance must honour a token once it is issued, and none once it is revoked. */
  async function guestsVisit() {
    const { tokenId, token } = (await request('admin', ISSUE)).issueToken;
    const atEach = () => Promise.all(instances.map((instance) => ask(execute, instance, token, ME, {})));
    const refusal = (await atEach()).find(({ errors }) => errors?.[0].extensions.code === 'UNAUTHENTICATED');
    if (refusal) seen.staleReads.push(tokenId);
    await request('admin', REVOKE, { tokenId });
    if ((await atEach()).some(({ errors }) => !errors)) seen.servedRevoked.push(tokenId);
  }

  async function follow(token, heard, from, playing) {
    while (playing()) {
      const instance = random.pick(instances);
      const feed = await ask(subscribe, instance, token, FOLLOW, { after: heard.at(-1)?.id ?? from });
      if (feed.errors || instance.dead) await scheduler.sleep(20);
      else {
        instance.feeds.add(feed);
        for await (const { data } of feed) {
          heard.push(data.campaignEvents);
          await scheduler.sleep(random.chance(0.02) ? 200 : 0);
        }
      }
    }
  }

  async function crash(index) {
    const instance = instances[index];
    instances[index] = boot();
    instance.dead = true;
    await instance.castlog.close();
    for (const feed of instance.feeds) await feed.return();
  }

  async function main() {
    const { campaigns, tokens } = instances[0].castlog;
    const { campaign } = await campaigns.create('new', (await tokens.authenticate('admin')).author, {
      name: 'Simulated',
      ruleset: adndSpellPoints.id,
      starterSpells: true,
    });
    seen.campaignId = campaign.id;
    await command(
      'admin',
      SUBMIT,
      playbook.party.map((createCaster) => ({ createCaster })),
    );
    await campaign.catchUp();
    // Clients choose their moves from the opening state: many are refused, as at a real table.
    const { state } = campaign.log.timeline;
    const open = { ...state, casters: state.casters.filter(({ id }) => !campaign.log.hidden.get(id)) };
    const { token: player } = await tokens.issue(campaign.id, {
      name: 'Player',
      role: 'PLAYER',
      casterIds: open.casters.map(({ id }) => id),
    });
    const move = (among, type?) => {
      const step = randomStep(adndSpellPoints, playbook, random, among, type);
      return [{ [step.type]: step.input }];
    };

    const heard = seen.feeds.dm;
    const recent = (reach, isChange) =>
      random.pick(heard.slice(-reach).filter((event) => 'reason' in event === isChange))?.id ?? 'none';
    const reason = 'A secret reason.';
    const dmTurn = () =>
      random.pick([
        ...Array(5).fill(() => command('admin', SUBMIT, move(state))),
        () => command('admin', SUBMIT, [{ advanceClock: { minutes: 1440 } }]),
        () =>
          command('admin', AMEND, {
            reason,
            onConflict: random.pick(['VOID', 'KEEP']),
            edits: [
              {
                eventId: recent(60, false),
                ...random.pick([{ void: true }, { insertAfter: move(state, 'castSpell') }]),
              },
            ],
          }),
        () =>
          random.chance(0.5)
            ? command('admin', REWIND, { reason, toEventId: recent(8, false) })
            : command('admin', UNDO, { reason, eventId: recent(15, true) }),
      ])();
    const playerTurn = () =>
      random.chance(0.1) ? command(player, TAKE_BACK, {}) : command(player, SUBMIT, move(open, 'castSpell'));
    const saboteurTurn = () =>
      scheduler
        .sleep(60)
        .then(() => random.chance(0.15) && (seen.restarts++, crash(random.between(0, INSTANCES - 1))));

    let playing = true;
    const from = (seen.feedsFrom = campaign.log.events.at(-1).id);
    const followers = [
      follow('admin', heard, from, () => playing),
      follow(player, seen.feeds.player, from, () => playing),
    ];
    faultRate = 0.04;
    await Promise.all(
      [dmTurn, dmTurn, playerTurn, playerTurn, playerTurn, guestsVisit, saboteurTurn].map(async (turn) => {
        for (let count = 0; count < turns; count++) await turn();
      }),
    );

    faultRate = 0;
    await scheduler.sleep(600_000);
    for (const instance of instances)
      seen.sheets.push((await request('admin', READ, { eventId: from }, instance)).campaign.casters);
    playing = false;
    await Promise.all([...instances.map((_, index) => crash(index)), ...followers]);
  }

  try {
    let outcome = new Error('The simulation is stuck.');
    main().then(
      () => (outcome = undefined),
      (error) => (outcome = error),
    );
    await scheduler.run();
    if (outcome) throw outcome;
    return seen;
  } finally {
    jest.restoreAllMocks();
  }
}
