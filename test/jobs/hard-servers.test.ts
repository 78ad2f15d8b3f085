import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { faultsOf, fuzzApp, integer, object, startApp, text } from '../support/app.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const shown = (result) => faultsOf(result).map(({ check, operation }) => `${check} ${operation}`);

test('endless, huge, compressed, non-UTF-8 and deeply nested responses neither stall a run nor raise a fault', async () => {
  const returns = object({ name: text }, ['name']);
  const bomb = gzipSync(Buffer.alloc(50_000_000, ' '));
  const app = await startApp({
    'GET /endless': {
      returns,
      handle: ({ response }) => {
        const timer = setInterval(() => response.write('data: x\n\n'), 5);
        response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => clearInterval(timer));
      },
    },
    'GET /huge': { returns, handle: () => [200, { name: 'x'.repeat(5_000_000) }] },
    'GET /bomb': { returns, handle: () => [200, bomb, { ...JSON_TYPE, 'content-encoding': 'gzip' }] },
    'GET /packed': {
      returns,
      handle: () => [200, gzipSync('{"name":"x"}'), { ...JSON_TYPE, 'content-encoding': 'gzip' }],
    },
    'GET /latin': { returns, handle: () => [200, Buffer.from('{"name":"é"}', 'latin1'), JSON_TYPE] },
    'GET /deep': {
      returns,
      handle: () => [200, `{"name":"x","more":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, JSON_TYPE],
    },
  });
  const result = await fuzzApp(app, { maxRequests: 40 });
  expect(shown(result)).toEqual([]);
  expect(result.operations.every(({ succeeded }) => succeeded)).toBe(true);
});

test('broken JSON, broken HTTP, a dropped connection and a hang are each a fault', async () => {
  const app = await startApp({
    'GET /fine': {},
    'GET /json': { returns: object({}), handle: () => [200, '{"name":', JSON_TYPE] },
    'GET /http': { handle: ({ request }) => void request.socket.end('nonsense\r\n\r\n') },
    'GET /lost': { handle: ({ request }) => void request.socket.destroy() },
    'GET /hang': { handle: () => {} },
  });
  expect(shown(await fuzzApp(app, { maxRequests: 120, requestTimeout: 300 }))).toEqual([
    'hang GET /hang',
    'dropped-connection GET /http',
    'dropped-connection GET /lost',
    'response-body GET /json',
  ]);
});

test('when the API dies, the call that killed it is a fault beside all that was found before', async () => {
  const app = await startApp({
    'GET /broken': { handle: () => [500] },
    'GET /page': {
      query: { size: integer },
      handle: ({ query }) => (Number(query.size) > 1e9 ? app.stop() : [200, {}]),
    },
  });
  const result = await fuzzApp(app, { maxRequests: 5000 });
  expect(result.ending).toBe('api-died');
  expect(shown(result)).toEqual(['server-died GET /page', 'server-error GET /broken']);
  expect(Number(faultsOf(result)[0].scenario.steps[0].call.inputs.query.size)).toBeGreaterThan(1e9);
});

test('sends nothing while the API asks for a pause, and takes no 429 or 503 for a fault', async () => {
  let pausedUntil = 0;
  let early = 0;
  const app = await startApp({
    'GET /page': {
      query: { size: integer },
      handle: () => {
        if (Date.now() < pausedUntil) early++;
        if (app.requests.length !== 10 && app.requests.length !== 20) return [200, {}];
        pausedUntil = Date.now() + 990;
        return [app.requests.length === 10 ? 429 : 503, '', { 'retry-after': '1' }];
      },
    },
  });
  const result = await fuzzApp(app, { maxRequests: 40 });
  expect({ early, faults: shown(result) }).toEqual({ early: 0, faults: [] });
  expect(app.requests.length).toBeGreaterThan(30);
});

test('a pause that would outlast the run ends it with an error', async () => {
  const app = await startApp({
    'GET /page': { handle: () => (app.requests.length > 1 ? [429, '', { 'retry-after': '86400' }] : [200, {}]) },
  });
  await expect(fuzzApp(app, { maxTime: 3_600_000 })).rejects.toThrow('asks for a pause of 86400 s');
  expect(app.requests).toHaveLength(2);
});

test('the rate holds for all scenarios together', async () => {
  const app = await startApp({ 'GET /page': { query: { size: integer } } });
  await fuzzApp(app, { ratePerMinute: 300, maxTime: 2000, maxRequests: undefined, concurrency: 8 });
  expect(app.requests.length).toBeLessThanOrEqual(10);
});

test('an operation that is still hanging when the run ends gets a warning', async () => {
  const app = await startApp({ 'GET /fine': {}, 'GET /hang': { handle: () => {} } });
  const result = await fuzzApp(app, { maxTime: 5000, maxRequests: undefined, concurrency: 2 });
  expect(result.findings).toMatchObject([{ check: 'hang', operation: 'GET /hang', severity: 'warning' }]);
});

test('a server whose writes all get stuck ends the run with a fault, though it still answers reads', async () => {
  const write = { body: object({ name: text }), handle: () => (app.requests.length > 60 ? undefined : [200, {}]) };
  const writes = ['a', 'b', 'c', 'd', 'e'].map((name) => [`PUT /${name}`, write]);
  const app = await startApp({ 'GET /fine': {}, ...Object.fromEntries(writes) });
  const result = await fuzzApp(app, { disposable: true, requestTimeout: 100, maxRequests: 5000 });
  expect(result.ending).toBe('api-died');
  expect(faultsOf(result)[0].check).toBe('server-died');
});
