import { expect, test } from 'vitest';
import { replay } from '../../src/index.ts';
import {
  faultsOf,
  fuzzApp,
  integer,
  missedOf,
  object,
  scratchFile,
  scratchFolder,
  startApp,
  text,
} from '../support/app.ts';
import { allFilesIn } from '../support/command.ts';

const SECURED = {
  components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
  security: [{ bearer: [] }],
};
const token = {
  extractFrom: 'body',
  extractSelector: '/token',
  sendIn: 'header',
  sendName: 'Authorization',
  sendTemplate: 'Bearer {token}',
};
const loginAs = (name) => ({
  name,
  loginEndpointAuth: {
    endpoint: '/login',
    verb: 'POST',
    contentType: 'application/json',
    payloadRaw: JSON.stringify({ name, password: `${name}-pass-9157` }),
    token,
  },
});

/** Each token works for `uses` requests. */
async function appWithLogin(uses, routes) {
  const tokens = new Map();
  const login = ({ body }) => {
    if (body.password !== `${body.name}-pass-9157`) return [401];
    const issued = `issued-${tokens.size}-f81d4fae7dec`;
    tokens.set(issued, { name: body.name, uses });
    return [200, { token: issued }];
  };
  const guarded = ([id, route]) => {
    const handle = (call) => {
      const session = tokens.get(call.headers.authorization?.slice('Bearer '.length));
      return session && session.uses-- > 0 ? (route.handle?.({ ...call, user: session.name }) ?? [200, {}]) : [401];
    };
    return [id, { ...route, handle }];
  };
  const all = {
    ...Object.fromEntries(Object.entries(routes).map(guarded)),
    'POST /login': { body: object({}), handle: login },
  };
  return { ...(await startApp(all, SECURED)), tokens };
}

const authFile = (...names) => scratchFile('auth.json', { auth: names.map(loginAs) });
const options = (...names) => ({ auth: authFile(...names), excludePaths: ['/login'] });

test('an expired token is renewed, and the call is sent again', async () => {
  const app = await appWithLogin(25, { 'GET /a': { query: { page: integer } } });
  const result = await fuzzApp(app, { ...options('reader'), maxRequests: 300 });
  expect(Object.keys(result.operations[0].statuses)).toEqual(['200']);
  expect(app.tokens.size).toBeGreaterThan(8);
});

test('an operation that always answers 401 does not set off a storm of logins', async () => {
  const app = await appWithLogin(Infinity, {
    'GET /a': {},
    'GET /b': { query: { page: integer }, handle: () => [401] },
  });
  await fuzzApp(app, { ...options('reader'), maxRequests: 300 });
  expect(app.tokens.size).toBeLessThanOrEqual(3);
});

test('each operation is called as a user who may call it', async () => {
  const only = (name) => ({ handle: ({ user }) => (user === name ? [200, {}] : [403]) });
  const app = await appWithLogin(Infinity, { 'GET /a': only('reader'), 'GET /b': only('editor') });
  expect(missedOf(await fuzzApp(app, { ...options('reader', 'editor'), maxRequests: 100 }))).toEqual([]);
});

test('credentials that stop working for good end the run with an error, and what was found is saved', async () => {
  const handle = () => (app.requests.length > 150 ? [401] : [200, {}]);
  const app = await startApp(
    {
      'GET /a': { query: { page: integer }, handle },
      'GET /b': { query: { page: integer }, handle },
      'GET /c': { handle: () => [500] },
    },
    SECURED,
  );
  const outputFolder = scratchFolder();
  await expect(fuzzApp(app, { headers: ['Authorization: Bearer short-lived'], outputFolder })).rejects.toThrow(
    /^The credentials of user "default" stopped working/,
  );
  expect(app.requests.length).toBeLessThan(400);
  expect(allFilesIn(outputFolder)).toContain('server-error: GET /c');
});

test('credentials that never work do not pass, though public operations succeed', async () => {
  const app = await startApp(
    { 'GET /health': { operation: { security: [] } }, 'GET /a': { handle: () => [401] } },
    SECURED,
  );
  await expect(fuzzApp(app, { headers: ['Authorization: Bearer wrong'], maxRequests: 50 })).rejects.toThrow(
    'The API refused the credentials: operations that need them answered 401, and none succeeded.',
  );
});

test('no file or event holds a configured secret, a token, or a secret that the API hands out', async () => {
  const app = await appWithLogin(40, {
    'GET /echo': {
      handle: ({ headers }) => [
        500,
        { message: `${'x '.repeat(80)}failed for ${headers.authorization} with ${headers['x-api-key']}` },
      ],
    },
    'GET /refused': {
      handle: ({ headers }) => [400, { message: `bad key ${encodeURIComponent(headers['x-api-key'])}` }],
    },
    'POST /tokens': {
      returns: object({ id: integer, value: text }),
      handle: () => [
        201,
        { id: 4, value: 'handed0out0value0a1b2c3d4', clientSecret: 'handed-out-secret' },
        { 'set-cookie': 'sid=handed-out-cookie' },
      ],
    },
    'GET /tokens/{id}': {
      handle: ({ path }) => (path.id === '4' ? [500, { message: 'cannot load handed0out0value0a1b2c3d4' }] : [404]),
    },
  });
  const outputFolder = scratchFolder();
  const events = [];
  const result = await fuzzApp(
    app,
    { ...options('reader'), headers: ['X-Api-Key: k3y/with+signs=='], outputFolder, maxRequests: 400 },
    { onEvent: (event) => events.push(event) },
  );
  expect(faultsOf(result)).toHaveLength(2);
  const written = allFilesIn(outputFolder) + JSON.stringify([events, result]);
  expect(written.match(/.{0,40}(issued-|f81d4fae|k3y|pass-9157|handed.out).{0,40}/g)).toBeNull();
  expect(written).toContain('$APISPAR_READER_AUTHORIZATION');
});

test("credentials do not go to a schema's host that is not the API's", async () => {
  const api = await startApp({ 'GET /a': {} });
  const docs = await startApp({ 'GET /schema': { handle: async () => [200, await (await fetch(api.schema)).json()] } });
  await fuzzApp(
    { schema: `${docs.origin}/schema` },
    { base: api.origin, headers: ['Authorization: Bearer for-the-api'], maxRequests: 5 },
  );
  expect(docs.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect(api.requests[0].headers.authorization).toBe('Bearer for-the-api');
});

test('a session that lapses with 403 is renewed too', async () => {
  let isSignedIn = false;
  const handle = () => {
    if (app.requests.length === 100) isSignedIn = false;
    return isSignedIn ? [200, {}] : [403];
  };
  const login = () => ((isSignedIn = true), [200, { token: 'the-same-token' }]);
  const app = await startApp({ 'GET /a': { query: { page: integer }, handle }, 'POST /login': { handle: login } });
  const { statuses } = (await fuzzApp(app, { ...options('reader'), maxRequests: 300 })).operations[0];
  expect(statuses[403]).toBeLessThan(10);
  expect(statuses[200]).toBeGreaterThan(270);
});

test("a secret that is also the user's name does not break replays", async () => {
  const app = await startApp({ 'GET /a': { handle: () => [500] } });
  const auth = scratchFile('auth.json', {
    auth: [{ name: 'moderator', fixedHeaders: [{ name: 'Authorization', value: 'ApiKey moderator' }] }],
  });
  const folder = scratchFolder();
  await fuzzApp(app, { auth, outputFolder: folder, maxRequests: 30 });
  expect(await replay({ folder, auth })).toMatchObject([{ verdict: 'repeats' }]);
});

test.each([
  ['only resources that have gone', {}, 'finished'],
  ['everything', { 'GET /list': true }, 'stopped working'],
])('a run of 403s for %s', async (_, more, expected) => {
  const route = { query: { page: integer }, handle: () => (app.requests.length > 150 ? [403] : [200, {}]) };
  const ids = ['GET /a/{id}', 'GET /b/{id}', 'GET /c/{id}', ...Object.keys(more)];
  const app = await startApp(Object.fromEntries(ids.map((id) => [id, route])));
  const run = fuzzApp(app, { headers: ['Authorization: Bearer some-token'], maxRequests: 600 });
  expect(await run.then(({ ending }) => ending, String)).toContain(expected);
});
