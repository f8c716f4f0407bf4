import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { bearer, clients, metric, post } from './support/clients';
import { toyServer } from './support/toy-server';

describe('the reply cache', () => {
  test('answers a repeated query until it is stale, to the same view only', async () => {
    const { url, service } = await toyServer();
    const count = async (token: string) => (await clients.http(url, token).request('{ count }')).data.count;
    expect([await count('ann'), await count('ann'), await count('bob'), service.counts.reads]).toEqual([
      0, 0, 0, 1,
    ]);
    expect([await count('admin'), service.counts.reads]).toEqual([0, 2]);
    service.write('Sleep');
    expect([await count('ann'), await count('bob'), service.counts.reads]).toEqual([1, 1, 3]);
  });

  test('keeps no personal reply, no error and no mutation', async () => {
    const { url, service } = await toyServer();
    for (const token of ['ann', 'bob']) {
      const { request } = clients.http(url, token);
      expect(await request('{ whoami }')).toEqual({ data: { whoami: token } });
      await request('{ count refuse }');
    }
    expect(service.counts.reads).toBe(4);
    const write = jest.spyOn(service, 'write').mockReturnValue(0);
    for (const token of ['ann', 'bob'])
      await clients.http(url, token).request('mutation { write(entries: []) }');
    expect(write).toHaveBeenCalledTimes(2);
  });

  test('keeps each media type apart', async () => {
    const { url } = await toyServer();
    for (const accept of ['application/json', 'application/graphql-response+json', 'application/json']) {
      const { headers } = await post(url, { query: '{ count }' }, { accept });
      expect(headers.get('content-type')).toBe(`${accept}; charset=utf-8`);
    }
    for (let attempt = 0; attempt < 2; attempt++) {
      expect((await post(url, { query: '{ count }' }, { accept: 'image/png' })).status).toBe(406);
    }
  });

  test('stays within its memory', async () => {
    const { url } = await toyServer({ replyCacheBytes: 32_000 });
    for (let first = 1; first <= 60; first++)
      await post(url, { query: `{ entries(first: ${first}) { nodes { id } } }` });
    const bytes = await metric(url, 'admin', 'reply_cache_bytes');
    expect(bytes).toBeGreaterThan(30_000);
    expect(bytes).toBeLessThanOrEqual(32_000);
  });

  test('can be turned off', async () => {
    const { url, service } = await toyServer({ replyCacheBytes: 0 });
    await post(url, { query: '{ count }' });
    await post(url, { query: '{ count }' });
    expect(service.counts.reads).toBe(2);
  });
});

test.each([
  ['{ "query": ', {}, 400, 'not valid JSON'],
  ['[{ "query": "{ count }" }]', {}, 400, 'one JSON object'],
  ['{}', {}, 400, '`query`'],
  ['{ "query": "{ count }", "variables": "{}" }', {}, 400, '`variables`'],
  ['{ "query": "{ count }" }', { 'content-type': 'text/plain' }, 415, 'application/json'],
  ['{ "query": "{ count }" }', bearer('a-guess'), 401, 'unknown or revoked'],
])('%s with %j is answered %i', async (body, headers, status, words) => {
  const { url } = await toyServer();
  const response = await post(url, body, headers);
  expect(response.status).toBe(status);
  expect((await response.json()).errors[0].message).toContain(words);
});

test.each(['application/json', 'text/event-stream'])(
  'GET for %s runs a query, never a mutation',
  async (accept) => {
    const { url, service } = await toyServer();
    const get = async (query: string, variables = '') =>
      (
        await fetch(`${url}/graphql?${new URLSearchParams({ query, variables })}`, { headers: { accept } })
      ).text();
    expect(await get('query ($t: String!) { length(text: $t) }', '{"t":"a?b"}')).toContain(
      '{"data":{"length":3}}',
    );
    expect(await get('mutation { write(entries: [{ text: "Sleep" }]) }')).toContain('BAD_REQUEST');
    expect(service.entries).toEqual([]);
  },
);

test('a request that offers an upgrade to HTTP/2 is answered as it is', async () => {
  const { url } = await toyServer();
  const headers = { 'content-type': 'application/json', connection: 'Upgrade', upgrade: 'h2c' };
  const sent = request(`${url}/graphql`, { method: 'POST', headers }).end('{"query":"{ count }"}');
  const [response] = await once(sent, 'response');
  expect(await text(response)).toBe('{"data":{"count":0}}');
});

describe('CORS', () => {
  const TABLE = 'https://table.example';
  const allowedOrigins = async (url: string, origin: string) => {
    const responses = [
      await fetch(`${url}/graphql`, {
        method: 'OPTIONS',
        headers: { origin, 'access-control-request-method': 'POST' },
      }),
      await post(url, { query: '{ count }' }, { origin }),
      await post(url, { query: '{ count }' }, { origin, ...bearer('a-guess') }),
      await post(url, { query: '{ count }' }, { origin, accept: 'text/event-stream' }),
    ];
    return [...new Set(responses.map(({ headers }) => headers.get('access-control-allow-origin')))];
  };

  test('is closed by default', async () => {
    expect(await allowedOrigins((await toyServer()).url, TABLE)).toEqual([null]);
  });

  test('opens to the listed origins alone', async () => {
    const { url } = await toyServer({ corsOrigins: [TABLE] });
    expect(await allowedOrigins(url, TABLE)).toEqual([TABLE]);
    expect(await allowedOrigins(url, `${TABLE}.example.org`)).toEqual([null]);
  });
});

test('a command whose reply the sender would not accept is refused before it runs', async () => {
  const { url, service } = await toyServer();
  const query = 'mutation { write(entries: [{ text: "Sleep" }]) }';
  expect((await post(url, { query }, { accept: 'image/png' })).status).toBe(406);
  expect(service.entries).toHaveLength(0);
  expect((await post(url, { query }, { accept: 'application/*' })).status).toBe(200);
  expect(service.entries).toHaveLength(1);
});
