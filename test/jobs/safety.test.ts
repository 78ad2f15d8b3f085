import { describe, expect, test } from 'vitest';
import { collection, fuzzApp, integer, missedOf, object, startApp, text } from '../support/app.ts';

const seededRows = (make) => new Map(Array.from({ length: 60 }, (_, index) => [index, { id: index, ...make(index) }]));
const skippedOf = ({ operations }) =>
  Object.fromEntries(operations.filter(({ skipped }) => skipped).map(({ id, skipped }) => [id, skipped]));

describe.each([1, 2, 3])('with seed %i', (seed) => {
  test('existing rows stay as they were, even where ids overlap between kinds, and what was created is deleted', async () => {
    const [pets, toys] = [seededRows((id) => ({ name: `pet${id}` })), seededRows((id) => ({ name: `toy${id}` }))];
    for (let id = 100; id < 1000; id++) toys.set(id, { id, name: `toy${id}` });
    const before = structuredClone([pets, toys]);
    const { 'POST /toys': _, ...toyRoutes } = collection('/toys', { name: text }, toys);
    const app = await startApp({
      ...collection('/pets', { name: text }, pets),
      ...toyRoutes,
      'DELETE /pets': { handle: () => (pets.clear(), [204]) },
      'POST /reset': { handle: () => (pets.clear(), [204]) },
      'GET /pets/{id}/remove': { handle: ({ path }) => (pets.delete(Number(path.id)) ? [204] : [404]) },
      'POST /toys/{id}/recall': {
        operation: { responses: { 200: { description: '' }, 201: { description: '' } } },
        handle: ({ path }) => (toys.delete(Number(path.id)) ? [200, {}] : [404]),
      },
    });
    const result = await fuzzApp(app, { seed, maxRequests: 3000 });
    expect([pets, toys]).toEqual(before);
    expect(Object.keys(skippedOf(result)).sort()).toEqual([
      'DELETE /pets',
      'DELETE /toys/{id}',
      'POST /reset',
      'POST /toys/{id}/recall',
      'PUT /toys/{id}',
    ]);
    expect(missedOf(result)).toHaveLength(5);
  });

  test("neither the body's own id nor an upsert by name reaches an existing row", async () => {
    const rows = seededRows((id) => ({ name: id === 3 ? 'Acme' : `shop${id}` }));
    const before = structuredClone(rows);
    let nextId = 100;
    const body = object({ id: integer, name: { ...text, example: 'Acme' }, note: text }, ['name']);
    const save = ({ body: sent }) => {
      if (typeof sent.name !== 'string') return [400];
      const id = rows.has(sent.id)
        ? sent.id
        : ([...rows.values()].find(({ name }) => name === sent.name)?.id ?? nextId++);
      return [200, rows.set(id, { id, name: sent.name, saved: true }).get(id)];
    };
    const plain = collection('/shops', { name: text }, rows);
    const app = await startApp({
      ...plain,
      'POST /shops': { body, returns: body, handle: save },
      'PUT /shops': { body, returns: body, handle: save },
    });
    const result = await fuzzApp(app, { seed, maxRequests: 3000 });
    expect([...rows].filter(([id]) => id < 100)).toEqual([...before]);
    expect(missedOf(result)).toEqual([]);
  });

  test('a new resource refers to an existing one only where none can be created, and never to a person', async () => {
    const listOf = (rows) => ({
      returns: { type: 'array', items: object({ id: integer, username: text }) },
      handle: () => [200, rows],
    });
    const projects = seededRows((id) => ({ name: `project${id}` }));
    const tasks = collection('/tasks', {
      title: text,
      projectId: integer,
      categoryId: integer,
      assigneeId: integer,
      reviewer: text,
    });
    const app = await startApp({
      ...collection('/projects', { name: text }, projects),
      ...tasks,
      'GET /categories': listOf([{ id: 7 }]),
      'GET /users': listOf([{ id: 1, username: 'alice' }]),
      'PUT /following/{username}': {},
      'GET /following/{username}': { handle: () => [404] },
    });
    await fuzzApp(app, { seed, maxRequests: 3000 });
    const bodies = app.requests.filter(({ id }) => /^(POST|PUT) \/tasks/.test(id)).map(({ body }) => body ?? {});
    const isExisting = (id) => /^\d\d?$/.test(JSON.stringify(id)?.replaceAll('"', ''));
    expect(
      bodies.filter(
        ({ projectId, assigneeId, reviewer }) =>
          isExisting(projectId) || isExisting(assigneeId) || reviewer === 'alice',
      ),
    ).toEqual([]);
    expect(bodies.some(({ categoryId }) => categoryId === 7)).toBe(true);
    expect(bodies.some(({ projectId }) => projectId >= 100 && projectId < 3000)).toBe(true);
    expect(app.requests.filter(({ id, path }) => id.startsWith('PUT /following') && path.username === 'alice')).toEqual(
      [],
    );
  });
});

test('a resource that was renamed is deleted under its new name', async () => {
  const names = new Map([['home', { id: 1, name: 'home' }]]);
  let nextId = 2;
  const body = object({ name: text }, ['name']);
  const isFree = (name) => typeof name === 'string' && /^\w{1,400}$/.test(name) && !names.has(name);
  const onSite = (handle) => (call) => (names.has(call.path.name) ? handle(names.get(call.path.name), call) : [404]);
  const put = (id, name) => names.set(name, { id, name }).get(name);
  const app = await startApp({
    'POST /sites': { body, handle: ({ body: { name } }) => (isFree(name) ? [201, put(nextId++, name)] : [409]) },
    'GET /sites/{name}': { handle: onSite((site) => [200, site]) },
    'PATCH /sites/{name}': {
      body,
      handle: onSite((site, { body: { name } }) =>
        isFree(name) && names.delete(site.name) ? [200, put(site.id, name)] : [409],
      ),
    },
    'DELETE /sites/{name}': { handle: onSite(({ name }) => names.delete(name) && [204]) },
  });
  expect(missedOf(await fuzzApp(app))).toEqual([]);
  expect([...names.keys()]).toEqual(['home']);
});

test("a fixture's children may change, but the fixture may not", async () => {
  const notes = new Map([[1, { id: 1, title: 'old' }]]);
  const inSpace = ([id, route]) => [
    id,
    { ...route, handle: (call) => (call.path.space === 'k3v9' ? route.handle(call) : [404]) },
  ];
  const onSpace = { handle: ({ path }) => (path.space === 'k3v9' ? [200, {}] : [404]) };
  const app = await startApp({
    'GET /spaces/{space}': onSpace,
    'DELETE /spaces/{space}': onSpace,
    'POST /spaces/{space}/rename': onSpace,
    ...Object.fromEntries(Object.entries(collection('/spaces/{space}/notes', { title: text }, notes)).map(inSpace)),
  });
  const result = await fuzzApp(app, { fixtures: ['/spaces/k3v9'] });
  expect(missedOf(result)).toEqual(['DELETE /spaces/{space}', 'POST /spaces/{space}/rename']);
  expect(app.requests.filter(({ id, path }) => missedOf(result).includes(id) && path.space === 'k3v9')).toEqual([]);
});

test('a throwaway instance gets bulk and foreign writes, but none that would lock the run out', async () => {
  const users = seededRows((id) => ({ username: `user${id}` }));
  const before = structuredClone(users);
  const { 'POST /pets': _, ...pets } = collection(
    '/pets',
    { name: text },
    seededRows(() => ({ name: 'pet' })),
  );
  const app = await startApp({
    ...pets,
    ...collection('/users', { username: text }, users),
    'POST /reset': {},
    'POST /logout': {},
    'DELETE /me': {},
    'POST /account/close': {},
    'POST /api-keys/roll': {},
    'PUT /me/password': { body: object({ value: text }) },
    'PATCH /me': { body: object({ bio: text, password: text, email: text }) },
  });
  const result = await fuzzApp(app, {
    disposable: true,
    headers: ['Authorization: Bearer fixed-token'],
    maxRequests: 2500,
  });
  expect(skippedOf(result)).toEqual({
    'POST /logout': 'lock-out',
    'DELETE /me': 'lock-out',
    'POST /account/close': 'lock-out',
    'POST /api-keys/roll': 'lock-out',
    'PUT /me/password': 'lock-out',
  });
  expect(missedOf(result)).toHaveLength(5);
  expect(app.requests.filter(({ id, body }) => id === 'PATCH /me' && (body?.password || body?.email))).toEqual([]);
  expect([...users].filter(([id]) => id < 100)).toEqual([...before]);
});

test('does not follow a redirect, and makes up no value for a security parameter', async () => {
  const other = await startApp({ 'GET /there': {} });
  const app = await startApp(
    {
      'GET /here': { handle: () => [302, '', { location: `${other.origin}/there` }] },
      'GET /data': { query: { api_key: text, page: integer } },
    },
    { components: { securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'api_key' } } } },
  );
  await fuzzApp(app, { maxRequests: 200 });
  expect(other.requests).toEqual([]);
  expect(app.requests.some(({ query }) => 'page' in query)).toBe(true);
  expect(app.requests.filter(({ query }) => 'api_key' in query)).toEqual([]);
});

test("a create that hands back an existing row does not make it the run's own", async () => {
  const lines = seededRows((id) => ({ product: id }));
  const routes = collection('/lines', { product: integer }, lines);
  const create = routes['POST /lines'];
  const getOrCreate = (call) => {
    const line = [...lines.values()].find(({ product }) => product === call.body.product);
    return line ? [201, line] : create.handle(call);
  };
  const app = await startApp({ ...routes, 'POST /lines': { ...create, handle: getOrCreate } });
  await fuzzApp(app);
  expect([...lines].slice(0, 60)).toEqual([...seededRows((id) => ({ product: id }))]);
});

test('actions that sound like questions, and logins, keep off existing things and people', async () => {
  const app = await startApp({
    'GET /bookings': { handle: () => [200, [{ id: 5, username: 'alice' }]] },
    'POST /bookings/{id}/check-in': {},
    'POST /login': { body: object({ username: text, password: text }, ['username', 'password']), handle: () => [401] },
  });
  await fuzzApp(app, { maxRequests: 400 });
  expect(app.requests.filter(({ id }) => id === 'POST /login').length).toBeGreaterThan(50);
  expect(app.requests.filter(({ path, body }) => path.id === '5' || body?.username === 'alice')).toEqual([]);
});

test.each([
  ['a suffix', { 'POST /pets': 'POST /pets.json', 'DELETE /pets/{id}': 'DELETE /pets/{id}.json' }],
  [
    'verbs',
    {
      'POST /pets': 'POST /pets/add',
      'GET /pets/{id}': 'GET /pets/get/{id}',
      'DELETE /pets/{id}': 'POST /pets/delete/{id}',
    },
  ],
  ['the id in a body', { 'POST /pets': 'POST /CreatePet', 'DELETE /pets/{id}': 'POST /DeletePet' }],
])('cleans up in an API whose paths have %s', async (_, renamed) => {
  const rows = seededRows(() => ({ name: 'old' }));
  const plain = collection('/pets', { name: text }, rows);
  const routes = Object.fromEntries(Object.entries(renamed).map(([id, other]) => [other, plain[id]]));
  const remove = routes['POST /DeletePet'];
  if (remove)
    routes['POST /DeletePet'] = {
      body: object({ id: integer }, ['id']),
      handle: ({ body }) => remove.handle({ path: body }),
    };
  expect(missedOf(await fuzzApp(await startApp(routes), { maxRequests: 600 }))).toEqual([]);
  expect(rows).toEqual(seededRows(() => ({ name: 'old' })));
});

test('a fixture that the API does not have is an error', async () => {
  const app = await startApp(collection('/pets', { name: text }));
  await expect(fuzzApp(app, { fixtures: ['/pets/9'] })).rejects.toThrow('The API does not have the fixture /pets/9.');
});
