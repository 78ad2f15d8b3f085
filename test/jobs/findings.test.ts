import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replay } from '../../src/index.ts';
import {
  collection,
  faultsOf,
  fuzzApp,
  integer,
  object,
  scratchFile,
  scratchFolder,
  startApp,
  text,
} from '../support/app.ts';

const query = { name: text, size: integer, colour: text, page: integer };
const isLong = ({ name }) => name?.length > 200;
const isNegative = ({ size }) => Number(size) < 0;

test('bodies that differ by an id, a time or an echo are one finding, and two causes are two', async () => {
  let count = 0;
  const failure = (message) => [
    500,
    { message, requestId: crypto.randomUUID(), at: new Date(count++ * 1e7).toISOString() },
  ];
  const handle = ({ query: sent }) =>
    isLong(sent)
      ? failure(`column overflow for '${sent.name}'`)
      : isNegative(sent)
        ? failure(`negative array length ${sent.size}`)
        : [200, {}];
  const faults = faultsOf(await fuzzApp(await startApp({ 'GET /search': { query, handle } })));
  expect(faults.map(({ scenario }) => Object.keys(scenario.steps[0].call.inputs.query))).toEqual([['name'], ['size']]);
  expect(faults.every(({ occurrences, repeats }) => occurrences > 1 && repeats)).toBe(true);
});

test('where the body says nothing, the smallest triggering input tells causes apart, with the same ids in any run', async () => {
  const app = await startApp({
    'GET /search': { query, handle: (call) => (isLong(call.query) || isNegative(call.query) ? [500] : [200, {}]) },
  });
  const faults = faultsOf(await fuzzApp(app));
  expect(faults.map(({ message }) => message)).toEqual([
    'answers 500 with /query/name',
    'answers 500 with /query/size',
  ]);
  expect(faults[0].scenario.steps[0].call.inputs.query.name.length).toBeLessThanOrEqual(402);
  expect(faultsOf(await fuzzApp(app, { seed: 2, nonce: 2 })).map(({ id }) => id)).toEqual(faults.map(({ id }) => id));
});

test("the server's log groups what the inputs would tell apart, and is attached", async () => {
  const serverLog = scratchFile('server.log', '');
  const handle = (call) => {
    if (!isLong(call.query) && !isNegative(call.query)) return [200, {}];
    appendFileSync(serverLog, 'RangeError: the index is out of range\n    at lookUp (/srv/app/search.js:12:7)\n');
    return [500];
  };
  const faults = faultsOf(await fuzzApp(await startApp({ 'GET /search': { query, handle } }), { serverLog }));
  expect(faults).toHaveLength(1);
  expect(faults[0].serverLog).toContain('RangeError: the index is out of range');
});

test('a failure that does not repeat says so', async () => {
  let calls = 0;
  const app = await startApp({
    'GET /search': { query, handle: () => (++calls === 5 ? [500, { message: 'deadlock detected' }] : [200, {}]) },
  });
  expect(faultsOf(await fuzzApp(app, { maxRequests: 400 }))).toMatchObject([
    { check: 'server-error', repeats: false, occurrences: 1 },
  ]);
});

test('a fault that needs earlier steps keeps just those', async () => {
  const rows = new Map();
  const routes = collection('/pets', { name: text, age: integer }, rows);
  const archived = new Set();
  const app = await startApp({
    ...routes,
    'POST /pets/{id}/archive': {
      handle: ({ path }) => (rows.has(Number(path.id)) ? archived.add(path.id) && [204] : [404]),
    },
    'GET /pets/{id}/card': {
      handle: ({ path }) => (archived.has(path.id) ? [500, { message: 'no owner on archived pet' }] : [200, {}]),
    },
  });
  const [fault] = faultsOf(await fuzzApp(app));
  expect(fault.scenario.steps.map(({ call }) => call.operation)).toEqual([
    'POST /pets',
    'POST /pets/{id}/archive',
    'GET /pets/{id}/card',
  ]);
  expect(Object.keys(fault.scenario.steps[0].call.inputs.body)).toEqual(['name']);
});

test('drift is reported once for its place in the schema; a null or an unlisted status only warns; severities can change', async () => {
  const returns = { $ref: '#/components/schemas/Pet' };
  const route = { returns, handle: () => [200, { id: 'seven', name: null }] };
  const teapot = { operation: { responses: { 200: { description: '' } } }, handle: () => [418] };
  const app = await startApp(
    { 'GET /a': route, 'GET /b': route, 'GET /c': teapot },
    { components: { schemas: { Pet: object({ id: integer, name: text }) } } },
  );
  const shown = ({ findings }) => findings.map(({ severity, check, cause }) => `${severity} ${check} ${cause}`);
  expect(shown(await fuzzApp(app, { maxRequests: 100 }))).toEqual([
    'fault response-body #/components/schemas/Pet/properties/id type',
    'warning response-body #/components/schemas/Pet/properties/name null',
    'warning undeclared-status 418',
  ]);
  const severities = { 'response-body': 'off', 'undeclared-status': 'fault' };
  expect(shown(await fuzzApp(app, { maxRequests: 100, severities }))).toEqual(['fault undeclared-status 418']);
});

test('the required properties that one object lacks are one fault', async () => {
  const app = await startApp({ 'GET /pet': { returns: object({ id: integer, name: text }, ['id', 'name']) } });
  expect(faultsOf(await fuzzApp(app, { maxRequests: 50 }))).toHaveLength(1);
});

test('a property that is missing because the request chose others is no fault', async () => {
  const handle = (call) => [200, 'fields' in call.query ? {} : { id: 1 }];
  const app = await startApp({
    'GET /pet': { query: { fields: text }, returns: object({ id: integer }, ['id']), handle },
  });
  expect((await fuzzApp(app, { maxRequests: 100 })).findings).toMatchObject([
    { check: 'response-body', severity: 'warning' },
  ]);
});

test('a store that takes a moment to show a write raises no fault', async () => {
  const routes = collection('/pets', { name: text });
  const [create, read] = [routes['POST /pets'], routes['GET /pets/{id}']];
  const hidden = new Set();
  const lagging = (call) => {
    const answer = create.handle(call);
    const id = String(answer[1]?.id);
    hidden.add(id);
    setTimeout(() => hidden.delete(id), 50);
    return answer;
  };
  const app = await startApp({
    ...routes,
    'POST /pets': { ...create, handle: lagging },
    'GET /pets/{id}': { ...read, handle: (call) => (hidden.has(call.path.id) ? [404] : read.handle(call)) },
  });
  expect(faultsOf(await fuzzApp(app, { maxRequests: 600 }))).toEqual([]);
});

test('an input that is not well-formed text is saved as plain JSON, and replays exactly', async () => {
  const handle = ({ body }) =>
    /\p{Cs}/u.test(body.name) ? [500, { message: `cannot encode ${body.name}` }] : [200, {}];
  const app = await startApp({ 'POST /search': { body: object({ name: text }, ['name']), handle } });
  const folder = scratchFolder();
  expect(faultsOf(await fuzzApp(app, { outputFolder: folder, maxRequests: 600 }))).toHaveLength(1);
  JSON.parse(readFileSync(join(folder, 'findings.json'), 'utf8'), (_, value) => {
    if (typeof value === 'string') expect(value).not.toMatch(/\p{Cs}/u);
    return value;
  });
  expect((await replay({ folder }))[0].verdict).toBe('repeats');
});

const changing = (id, change) => {
  const rows = new Map();
  const routes = collection('/pets', { name: text, accountState: text }, rows);
  const row = (call) => rows.get(Number(call.path.id));
  return {
    ...routes,
    [id]: { ...routes[id], handle: (call) => (row(call) ? change(row(call), () => routes[id].handle(call)) : [404]) },
  };
};

test.each([
  ['an update that answers 204 and stores nothing', 'PUT /pets/{id}', () => [204], ['update-lost']],
  ['an update that answers with the old row', 'PUT /pets/{id}', (row) => [200, row], ['update-lost']],
  ['a delete that does nothing', 'DELETE /pets/{id}', () => [204], ['deleted-still-readable']],
  ['a soft delete', 'DELETE /pets/{id}', (row) => ((row.accountState = 'closed'), [204]), []],
  ['a delete that is only accepted', 'DELETE /pets/{id}', () => [202], []],
])('%s', async (_, id, change, expected) => {
  const result = await fuzzApp(await startApp(changing(id, change)), { maxRequests: 800 });
  expect(faultsOf(result).map(({ check }) => check)).toEqual(expected);
});

test('what breaks one operation is soon tried on all the others', async () => {
  const handle = ({ query }) => (query.sort?.includes('\0') ? [500] : [200, {}]);
  const lists = Array.from({ length: 30 }, (_, index) => [
    `GET /list${index}`,
    { query: { ...query, sort: text }, handle },
  ]);
  expect(faultsOf(await fuzzApp(await startApp(Object.fromEntries(lists)), { maxRequests: 2500 }))).toHaveLength(30);
});

test('a replay against a server that has no such operation is inconclusive', async () => {
  const folder = scratchFolder();
  await fuzzApp(await startApp({ 'GET /broken': { handle: () => [500] } }), { outputFolder: folder, maxRequests: 30 });
  const { origin } = await startApp({});
  expect(await replay({ folder, base: origin })).toMatchObject([
    { verdict: 'inconclusive', reason: 'step 1, GET /broken, answered 404' },
  ]);
});

test.each([
  ['a draft', { draft: { type: 'boolean' } }, {}, (row) => row.draft],
  ['one on another branch', { branch: text }, { ref: text }, (row) => row.branch],
])(
  'a created thing that a plain read may rightly miss, such as %s, is no fault',
  async (_, extra, readQuery, isHidden) => {
    const rows = new Map();
    const routes = collection('/pages', { title: text, ...extra }, rows);
    const read = routes['GET /pages/{id}'];
    const handle = (call) => (isHidden(rows.get(Number(call.path.id)) ?? {}) ? [404] : read.handle(call));
    const { findings } = await fuzzApp(
      await startApp({ ...routes, 'GET /pages/{id}': { ...read, query: readQuery, handle } }),
      { maxRequests: 600 },
    );
    expect(findings.filter(({ check }) => check === 'created-not-readable')).toMatchObject([{ severity: 'warning' }]);
  },
);
