import { Session } from '../../src/store/esdb/session';
import { parseSettings } from '../../src/store/esdb/settings';
import { serialise } from '../../src/store/serialised-event';
import { inNewNamespace, realServer } from './event-store-server';
import { StandIn } from './stand-in/stand-in';
import { afterTest, anEvent, eventually, someEvents } from './support';

const [a, b, c, d] = someEvents(4).map(serialise);
const sized = (bytes: number) => serialise(anEvent({ text: 'x'.repeat(bytes) }));
const tooLarge = [sized(600_000), sized(600_000)];
const malformed = { ...d, data: '{"cut":', metadata: '{"cut":' };

/** Everything that the adapter asks of a server, with the answers. */
async function interview(url: string) {
  const settings = parseSettings(inNewNamespace(url));
  const session = new Session(settings);
  afterTest(() => session.end(new Error('Done')));
  const prefix = `${settings.namespace}-`;
  const stream = `${prefix}a`;
  const read = (from = 0, count = 100) => session.read({ stream, from, count });
  const readLast = () => session.read({ stream, from: 'the last event' });

  const answers = {
    missing: await read(),
    lastOfMissing: await readLast(),
    aheadOfMissing: await session.append(stream, 0, [a]),
    first: await session.append(stream, -1, [a, b]),
    repeat: await session.append(stream, -1, [a, b]),
    repeatWithOtherData: await session.append(stream, -1, [{ ...a, data: '{}' }, b]),
    repeatOfPart: await session.append(stream, -1, [a]),
    repeatWithMore: await session.append(stream, -1, [a, b, c]),
    repeatElsewhere: await session.append(stream, 0, [a]),
    behind: await session.append(stream, 0, [c]),
    ahead: await session.append(stream, 5, [c]),
    tooLarge: await session.append(stream, 1, tooLarge),
    sameIdLater: await session.append(stream, 1, [a]),
    all: await read(),
    middle: await read(1, 1),
    pastTheEnd: await read(9),
    last: await readLast(),
    followed: [] as unknown[],
    scanned: [] as unknown[],
    logged: [] as unknown[],
  };
  const place = ({ id, stream: name, revision }) => [name.replace(/^\w+/, ''), revision, id];
  const from = await session.endOfLog();
  const following = new AbortController();
  const followed = session.follow(prefix, from, following.signal, (event) =>
    answers.followed.push(place(event)),
  );
  await session.append(`${settings.namespace}.aside`, -1, [c]);
  await session.append(`${prefix}b`, -1, [malformed]);
  await eventually(() => expect(answers.followed).not.toEqual([]));
  following.abort();
  await followed;
  await session.scan(prefix, (event) => answers.scanned.push(place(event)));
  // A real server's log has other writers too.
  const [first, ...later] = await session.logFrom(from, 100_000);
  const ours = later.filter(({ stream: name }) => name.startsWith(settings.namespace));
  answers.logged = [first.position.commit === from?.commit, ...ours.map(place)];
  return answers;
}

const withRealServer = realServer ? describe : describe.skip;

withRealServer('beside the real server', () => {
  test('the stand-in gives the same answers', async () => {
    const standIn = await new StandIn().start();
    afterTest(() => standIn.stop());
    expect(await interview(standIn.url)).toEqual(await interview(realServer ?? ''));
  });
});
