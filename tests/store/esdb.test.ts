import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { EventStoreDBClient } from '@eventstore/db-client';
import { appendOnce } from '../../src/store/append-once';
import { Session } from '../../src/store/esdb/session';
import { parseSettings } from '../../src/store/esdb/settings';
import { NO_STREAM, OutcomeUnknown, RevisionConflict } from '../../src/store/event-store';
import { openStore } from '../../src/store/open-store';
import { serialise } from '../../src/store/serialised-event';
import { aTable, follow, idsOf, instance, through } from './installation';
import { linkTo } from './network-link';
import { StandIn } from './stand-in/stand-in';
import {
  afterTest,
  anEvent,
  eventually,
  failure,
  newEventStore,
  opened,
  readAll,
  runWriter,
  scratchFile,
  someEvents,
} from './support';

async function started(standIn = new StandIn()) {
  afterTest(() => standIn.stop());
  return standIn.start();
}

/** A way to the server's own streams, past the adapter. */
function direct(url: string) {
  const settings = parseSettings(url);
  const session = new Session(settings);
  afterTest(() => session.end(new Error('Done')));
  return { session, namespace: settings.namespace };
}

/** The server as any other tool would reach it. */
function otherTool(url: string) {
  const client = EventStoreDBClient.connectionString(url.replace(/&namespace=\w+/, ''));
  afterTest(() => client.dispose());
  return client;
}

describe('on the server', () => {
  test('events are plain JSON with their own types, in streams named for the namespace', async () => {
    const url = await newEventStore();
    const event = anEvent({ spell: 'Sleep' });
    await (await opened(url)).append('campaign-1', NO_STREAM, [event]);
    const read = await otherTool(url)
      .readStream(`${direct(url).namespace}-campaign-1`)
      .toArray();
    expect(read).toMatchObject([{ event: { ...event, isJson: true } }]);
  });

  test('installations whose namespaces begin alike share nothing', async () => {
    const url = await newEventStore();
    const [one, other] = [await opened(url), await opened(`${url}&namespace=${direct(url).namespace}_2`)];
    await other.append('a', NO_STREAM, someEvents(1));
    expect(await one.head('a')).toBe(NO_STREAM);
    expect(await one.streams()).toEqual([]);
  });

  test.each([{ data: '{"index":' }, { metadata: '{"author":' }, { type: 'castlog.AppendStaged' }])(
    'an event with %j makes only its own stream unreadable',
    async (damage) => {
      const url = await newEventStore();
      const store = await opened(url);
      const { session, namespace } = direct(url);
      const event = serialise(anEvent({ stream: `${namespace}.staged-lost`, lastRevision: 1 }));
      await session.append(`${namespace}-a`, NO_STREAM, [{ ...event, ...damage }]);
      await store.append('b', NO_STREAM, someEvents(1));
      await expect(readAll(store, 'a')).rejects.toMatchObject(failure('UNREADABLE', /is damaged/));
      expect(await readAll(store, 'b')).toHaveLength(1);
    },
  );

  test('a stream that another tool deleted is called damaged, and the rest go on', async () => {
    const url = await newEventStore();
    const store = await opened(url);
    await store.append('a', NO_STREAM, someEvents(1));
    await store.append('b', NO_STREAM, someEvents(1));
    await otherTool(url).tombstoneStream(`${direct(url).namespace}-a`);
    const [a, b] = [readAll(store, 'a'), readAll(store, 'b')];
    await expect(a).rejects.toMatchObject(failure('UNREADABLE', /is damaged/));
    await expect(store.append('a', 0, someEvents(1))).rejects.toMatchObject(
      failure('UNREADABLE', /is damaged/),
    );
    expect(await b).toHaveLength(1);
  });

  test('in an outage every call fails as unavailable; afterwards all resumes and watchers wake', async () => {
    const url = await newEventStore({ behindRelay: true });
    const link = await linkTo(url);
    const [store, other] = [await opened(link.url), await opened(url)];
    const watcher = jest.fn();
    store.watch(watcher);
    await eventually(() => expect(watcher).toHaveBeenCalled());

    link.cut();
    const unavailable = failure('STORE_UNAVAILABLE');
    await expect(store.head('a')).rejects.toMatchObject(unavailable);
    await expect(readAll(store, 'a')).rejects.toMatchObject(unavailable);
    await expect(store.append('a', NO_STREAM, someEvents(1))).rejects.toMatchObject(unavailable);
    const missed = await other.append('a', NO_STREAM, someEvents(1));

    watcher.mockClear();
    link.mend();
    await eventually(() => expect(watcher).toHaveBeenCalledWith(undefined));
    await store.append('a', missed, someEvents(1));
    await other.append('b', NO_STREAM, someEvents(1));
    await eventually(() => expect(watcher).toHaveBeenCalledWith('b'));
    // Its own append woke nobody.
    expect(watcher).not.toHaveBeenCalledWith('a');
  });
});

describe('with a faulty node', () => {
  test.each(['dropped', 'withheld'] as const)(
    'a %s reply is an unknown outcome, which a resend settles',
    async (fault) => {
      const node = await started();
      const store = await opened(`${node.url}&defaultDeadline=2000`);
      const events = someEvents(2);
      node.nextReply = fault;
      await expect(store.append('a', NO_STREAM, events)).rejects.toThrow(OutcomeUnknown);
      expect(await store.append('a', NO_STREAM, events)).toBe(1);
      expect(await readAll(store, 'a')).toEqual(events);
    },
  );

  test('closing ends the resending of an append, whose outcome stays unknown', async () => {
    const node = await started();
    const store = await opened(node.url);
    const sendings = jest.spyOn(store, 'append');
    node.nextReply = 'withheld';
    const append = appendOnce(store, 'a', NO_STREAM, someEvents(1));
    await eventually(() => expect(node.log.all).toHaveLength(1));
    await store.close();
    await expect(append).rejects.toMatchObject(failure('OUTCOME_UNKNOWN'));
    expect(sendings).toHaveBeenCalledTimes(2);
  });

  test('a large append that breaks off shows nothing, and is finished or overtaken later', async () => {
    const node = await started();
    const store = await opened(node.url);
    const events = someEvents(4, 'x'.repeat(400_000));
    for (const stream of ['finished', 'overtaken']) {
      node.nextReply = 'dropped';
      await expect(store.append(stream, NO_STREAM, events)).rejects.toThrow(OutcomeUnknown);
    }
    expect(await store.streams()).toEqual([]);

    await store.append('finished', NO_STREAM, events);
    expect(await readAll(store, 'finished')).toEqual(events);
    await store.append('overtaken', NO_STREAM, someEvents(1));
    await expect(store.append('overtaken', NO_STREAM, events)).rejects.toThrow(RevisionConflict);
  });

  test.each(['dropped', 'stalled'] as const)(
    'a %s read is never taken for the whole stream',
    async (fault) => {
      const node = await started();
      const store = await opened(`${node.url}&defaultDeadline=2000`);
      const events = someEvents(3);
      await store.append('a', NO_STREAM, events);
      node.nextRead = fault;
      expect(await readAll(store, 'a')).toEqual(events);
      expect(node.nextRead).toBeUndefined();
    },
  );

  test("one connection's failure leaves another's appends alone, and its watch comes back", async () => {
    const [failing, sound] = [await started(), await started()];
    const [one, other] = [await opened(failing.url), await opened(sound.url)];
    const watcher = jest.fn();
    one.watch(watcher);
    await one.append('a', NO_STREAM, someEvents(1));
    await eventually(() => expect(watcher).toHaveBeenCalledTimes(1));

    const appends = ['a', 'b', 'c'].map((stream) => other.append(stream, NO_STREAM, someEvents(1)));
    failing.dropStreams();
    expect(await Promise.all(appends)).toEqual([0, 0, 0]);
    await eventually(() => expect(watcher).toHaveBeenCalledTimes(2));
  });
});

test('the log is followed only while somebody listens', async () => {
  const node = await started();
  const [here, elsewhere] = [await instance(node.url), await instance(node.url)];
  const { dm, cast } = await aTable(here);
  await cast(dm);
  expect(node.subscriptions).toBe(0);
  for (let visit = 0; visit < 2; visit++) {
    const { ids, feed } = await follow(through(elsewhere, dm));
    const sent = idsOf(await cast(dm));
    await eventually(() => expect(ids()).toEqual(sent));
    expect(node.subscriptions).toBe(1);
    feed.stop();
    await eventually(() => expect(node.subscriptions).toBe(0));
  }
});

describe('heads that are asked for together', () => {
  const streams = ['a', 'b', 'c', 'd'];

  async function aStoreInUse() {
    const node = await started();
    const [store, other] = [await opened(node.url), await opened(node.url)];
    const heads = () => Promise.all(streams.map((stream) => store.head(stream)));
    await heads();
    return { node, other, heads };
  }

  test("cost one read between them, whoever's events the log has gained", async () => {
    const { node, other, heads } = await aStoreInUse();
    await other.append('b', NO_STREAM, someEvents(2));
    await (await opened(`${node.url}&namespace=foreign`)).append('c', NO_STREAM, someEvents(1));
    node.reads = 0;
    expect(await heads()).toEqual([-1, 1, -1, -1]);
    expect(node.reads).toBe(1);
  });

  test.each([97, 98, 99, 100, 300])(
    'are current after a backlog of %i events, and go on sharing',
    async (count) => {
      const { node, other, heads } = await aStoreInUse();
      await other.append('a', NO_STREAM, someEvents(count));
      await other.append('b', NO_STREAM, someEvents(1));
      expect(await heads()).toEqual([count - 1, 0, -1, -1]);
      await other.append('d', NO_STREAM, someEvents(1));
      node.reads = 0;
      expect(await heads()).toEqual([count - 1, 0, -1, 0]);
      expect(node.reads).toBe(1);
    },
  );
});

describe('in a cluster', () => {
  async function aCluster() {
    const first = await started();
    const second = await started(new StandIn(first.log));
    second.leader = first;
    return { first, second };
  }

  test.each(['esdb', 'esdb+discover'])('%s:// finds the leader through a follower', async (scheme) => {
    const { first, second } = await aCluster();
    const store = await opened(second.url.replace('esdb', scheme));
    first.nextReply = 'dropped';
    await expect(store.append('a', NO_STREAM, someEvents(1))).rejects.toThrow(OutcomeUnknown);
  });

  test('reads leave a deposed leader, and all goes on when it dies', async () => {
    const { first, second } = await aCluster();
    const store = await opened(`esdb://127.0.0.1:${first.port},127.0.0.1:${second.port}?tls=false`);
    await store.append('a', NO_STREAM, someEvents(1));

    first.leader = second.leader = second;
    second.nextRead = 'dropped';
    await store.head('a').catch(() => {});
    expect(second.nextRead).toBeUndefined();

    first.stop();
    expect(await store.append('a', await store.head('a'), someEvents(1))).toBe(1);
  });
});

describe('with TLS and a password', () => {
  const PASSWORD = 'open@sesame:/?%';
  const SECRET = /sesame/;

  async function aSecureNode() {
    const [key, certificate] = [scratchFile('key.pem'), scratchFile('certificate.pem')];
    const request =
      'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
      stdio: 'ignore',
    });
    const security = {
      key: readFileSync(key),
      certificate: readFileSync(certificate),
      login: `dm:${PASSWORD}`,
    };
    const { port } = await started(new StandIn(undefined, security));
    return (password: string, options = `tlsCAFile=${certificate}`) =>
      `esdb://dm:${encodeURIComponent(password)}@127.0.0.1:${port}?${options}`;
  }

  test("the store works, and not even the client's debug log shows the password", async () => {
    const urlWith = await aSecureNode();
    const { acknowledged, stderr } = await runWriter(urlWith(PASSWORD), 2, "export DEBUG='esdb*'");
    expect(acknowledged).toHaveLength(2);
    expect(stderr).toMatch('esdb:connection');
    expect(stderr).not.toMatch(SECRET);
  });

  test('a wrong password or an untrusted certificate is named, without the password', async () => {
    const urlWith = await aSecureNode();
    for (const [url, cause] of [
      [urlWith('close sesame'), /check the name and password/],
      [urlWith(PASSWORD, 'tls=true'), /self.signed certificate/],
    ] as const) {
      const error = await openStore(url).catch((thrown) => thrown);
      expect(error).toMatchObject(failure('STORE_UNAVAILABLE', cause));
      expect(inspect(error, { depth: null })).not.toMatch(SECRET);
    }
  });
});
