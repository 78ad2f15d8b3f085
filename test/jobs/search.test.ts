import { expect, test } from 'vitest';
import { collection, fuzzApp, integer, missedOf, object, scratchFile, startApp, text } from '../support/app.ts';

const refuse = (message) => [400, { message }];

test('the same seed and nonce send the same requests, and another seed sends others', async () => {
  const sentWith = async (seed) => {
    const app = await startApp(collection('/pets', { name: text, age: integer }));
    await fuzzApp(app, { seed, maxRequests: 600 });
    return app.requests.map(({ id, url, raw }) => `${id} ${url} ${raw}`);
  };
  const first = await sentWith(7);
  expect(first.length).toBeGreaterThan(550);
  expect(first.length).toBeLessThanOrEqual(600);
  expect(await sentWith(7)).toEqual(first);
  expect(await sentWith(8)).not.toEqual(first);
});

test('learns, one after the other, rules that only refusals state', async () => {
  const app = await startApp({
    'POST /bookings': {
      body: object({ cabin: text, day: text, seats: integer, voucher: text, pin: text, tag: text }, [
        'cabin',
        'day',
        'seats',
      ]),
      handle: ({ body }) => {
        if (!['Zephyr', 'Nimbus'].includes(body.cabin)) return refuse('cabin must be one of: Zephyr, Nimbus');
        if (!/^\d\d\.\d\d\.\d{4}$/.test(body.day)) return refuse('Invalid day, expected format dd.MM.yyyy');
        if (!(body.seats >= 4100 && body.seats <= 4120)) return refuse('seats must be between 4100 and 4120');
        if (!body.voucher) return refuse('voucher is required');
        if (!body.pin) return refuse('voucher requires pin');
        if (!/^[A-Z]{2}-\d{3}$/.test(body.tag)) return refuse('tag must match "[A-Z]{2}-\\d{3}"');
        if (!body.agency) return refuse("Missing required field 'agency'");
        return [201, {}];
      },
    },
  });
  expect(missedOf(await fuzzApp(app, { maxRequests: 1000, disposable: true }))).toEqual([]);
});

test('gets past a vague refusal that any of many optional inputs might cause', async () => {
  const query = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`option${index}`, integer]));
  const handle = (call) => (call.query.option3 && !call.query.option8 ? [200, {}] : refuse('invalid request'));
  const app = await startApp({ 'GET /report': { query, handle } });
  expect(missedOf(await fuzzApp(app, { maxRequests: 200 }))).toEqual([]);
});

test('follows ids that the schema does not describe, through an envelope and a Location header, with int64 intact', async () => {
  const boards = new Set();
  const app = await startApp({
    'POST /boards': {
      handle: () => {
        const id = 9007199254740993n + 2n * BigInt(boards.size);
        boards.add(String(id));
        return [201, `{"data":{"id":${id}}}`, { 'content-type': 'application/json' }];
      },
    },
    'POST /boards/{boardId}/cards': {
      handle: ({ path }) =>
        boards.has(path.boardId) ? [201, '', { location: `/boards/${path.boardId}/cards/q7x${path.boardId}` }] : [404],
    },
    'GET /boards/{boardId}/cards/{key}': {
      handle: ({ path }) => (path.key === `q7x${path.boardId}` ? [200, {}] : [404]),
    },
  });
  expect(missedOf(await fuzzApp(app, { maxRequests: 200 }))).toEqual([]);
});

test('sends back a thing as the API showed it', async () => {
  const thing = { id: 5, etag: 'x93k', place: { region: 'r77', zone: 'z81' } };
  const shape = object({ id: integer, etag: text, place: object({ region: text, zone: text }) });
  const app = await startApp({
    'GET /things': { returns: { type: 'array', items: shape }, handle: () => [200, [thing]] },
    'PUT /things': {
      body: shape,
      handle: ({ body }) => (JSON.stringify(body) === JSON.stringify(thing) ? [200, thing] : [400]),
    },
  });
  expect(missedOf(await fuzzApp(app, { maxRequests: 150, disposable: true }))).toEqual([]);
});

test('takes values from a dictionary, and otherwise says why the operation never succeeded', async () => {
  const app = await startApp({
    'GET /ping': {},
    'GET /vault': {
      query: { word: text },
      handle: ({ query }) => (query.word === 'xyzzy-42' ? [200, {}] : refuse('Wrong.')),
    },
  });
  const without = await fuzzApp(app, { maxRequests: 200 });
  expect(without.operations[1]).toMatchObject({
    succeeded: false,
    reason: '400 Wrong.',
    advice: 'Give values that it accepts with --dictionary, or as examples in the schema.',
  });
  const dictionary = scratchFile('values.yaml', 'GET /vault:\n  word: [xyzzy-42]\n');
  expect(missedOf(await fuzzApp(app, { maxRequests: 200, dictionary }))).toEqual([]);
});

test.each([
  [{ includeMethods: ['get'] }, ['GET /pets', 'GET /pets/{id}', 'GET /petshops']],
  [{ includePaths: ['/pets'], excludeMethods: ['DELETE', 'PUT'] }, ['GET /pets', 'GET /pets/{id}', 'POST /pets']],
  [{ excludePaths: ['/pets/*'], excludeTags: ['SHOPS'] }, ['GET /pets', 'POST /pets']],
  [{ includeTags: ['shops'] }, ['GET /petshops']],
])('calls nothing outside the filter %j, not even to clean up', async (filter, expected) => {
  const app = await startApp({
    ...collection('/pets', { name: text }),
    'GET /petshops': { operation: { tags: ['shops'] } },
  });
  await fuzzApp(app, { ...filter, maxRequests: 200 });
  expect(new Set(app.requests.map(({ id }) => id))).toEqual(new Set(expected));
});

test('fills in a nested reference, though the schema requires none of its fields', async () => {
  const projects = new Map();
  const body = object({ title: text, project: object({ id: integer, name: text, budget: integer }) }, [
    'title',
    'project',
  ]);
  const handle = (call) => (projects.has(call.body.project?.id) ? [201, {}] : refuse('project does not exist'));
  const app = await startApp({
    ...collection('/projects', { name: text }, projects),
    'POST /tasks': { body, handle, operation: { summary: 'Create' } },
  });
  expect(missedOf(await fuzzApp(app, { maxRequests: 400 }))).toEqual([]);
});
