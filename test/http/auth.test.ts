import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readAuthFile } from '../../src/http/auth/auth-file.ts';
import { parseHeader } from '../../src/http/auth/header-flag.ts';
import { createUsers } from '../../src/http/auth/user.ts';
import { Client } from '../../src/http/client.ts';
import { recordingServer } from './servers.ts';

const folder = mkdtempSync(join(tmpdir(), 'apispar-auth-'));
const path = join(folder, 'auth.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

const GET = { method: 'GET', target: '/', headers: [] };
const token = { extractSelector: '/token', sendName: 'Authorization', sendTemplate: 'Bearer {token}' };
const login = {
  endpoint: '/login',
  verb: 'POST',
  contentType: 'application/json',
  payloadRaw: '{"password":"hunter2"}',
};

function read(content) {
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return readAuthFile(path);
}

async function usersAt(base, auth, headers = []) {
  const secrets = [];
  const send = async (origin, request) => {
    const client = new Client(origin, { timeout: 20_000 });
    return client.send(request).finally(() => client.close());
  };
  const context = { base: new URL(base), send, onSecret: (secret) => secrets.push(secret), nonce: 7 };
  const users = createUsers(auth.length > 0 ? await read({ auth }) : [], headers, context);
  return { users, user: users[0], secrets };
}

describe('auth files', () => {
  test('the template merges deeply, in either spelling, with variables filled in', async () => {
    vi.stubEnv('APISPAR_TEST_PASSWORD', 'a$&b');
    onTestFinished(() => vi.unstubAllEnvs());
    const lines = [
      '\ufeffconfigs: { other: "${UNSET_AND_IGNORED}" }',
      'auth:',
      '  - name: ann',
      '    loginEndpointAuth: { endpoint: /in, payloadRaw: "u={$name}&p=${APISPAR_TEST_PASSWORD}" }',
      'authTemplate:',
      '  loginEndpointAuth:',
      '    { externalEndpointURL: "https://example.com", verb: post, contentType: text/plain,',
      '      token: { extractFromField: /token, httpHeaderName: Authorization, headerPrefix: "Bearer " } }',
    ];
    const [{ loginEndpointAuth }] = await read(lines.join('\r\n'));
    expect(loginEndpointAuth).toEqual({
      endpoint: '/in',
      verb: 'POST',
      contentType: 'text/plain',
      payloadRaw: 'u={$name}&p=a$&b',
      token: { ...token, extractFrom: 'body', sendIn: 'header' },
    });
  });

  test.each([
    [[], 'auth must be a list of at least one user'],
    [[{}], 'auth[0].name is missing'],
    [[{ name: 'a' }, { name: 'a' }], 'auth[1].name is the name of an earlier user'],
    [[{ name: 'a', 'password:hunter2': 1 }], 'auth[0] has the unknown field password'],
    [[{ name: '${APISPAR_UNSET}' }], 'auth[0].name needs the environment variable APISPAR_UNSET, which is not set'],
    [
      [{ name: 'a', fixedHeaders: [{ name: 'X', value: 'a\nb' }] }],
      'auth[0].fixedHeaders[0].value must be printable ASCII',
    ],
    [[{ name: 'a', loginEndpointAuth: login }], 'auth[0].loginEndpointAuth needs either token or expectCookies: true'],
    [
      [{ name: 'a', loginEndpointAuth: { ...login, token, verb: 'hunter2' } }],
      'auth[0].loginEndpointAuth.verb must be one of POST, GET, PATCH, DELETE, PUT',
    ],
  ])('refusal %#', async (auth, cause) => {
    await expect(read({ auth })).rejects.toMatchObject({
      name: 'UsageError',
      message: `In the auth file ${path}, ${cause}.`,
    });
  });
});

test('--header is split at its first colon, and no refusal repeats the value', () => {
  expect(parseHeader(' X-Key :a: b ')).toEqual(['X-Key', 'a: b']);
  for (const text of ['hunter2', 'Bearer hunter2: x', 'X: hunter2\nY: 1', 'X:', 'Connection: hunter2']) {
    expect(() => parseHeader(text)).toThrow(/^(?!.*hunter2).*--header/);
  }
});

describe('users', () => {
  test('fixed headers replace those of a request, and their secrets are reported', async () => {
    const basic = btoa('ann:hunter2');
    const headers = ['Accept: text/csv', `Authorization: Basic ${basic}`, 'Cookie: sid=abc'].map(parseHeader);
    const { user, secrets } = await usersAt('https://example.com', [], headers);
    const own = ['authorization: made-up', 'Cookie: sid=x; theme=dark'].map(parseHeader);
    expect(user.sign({ ...GET, headers: own }).headers).toEqual([
      ...headers.slice(0, 2),
      ['Cookie', 'theme=dark; sid=abc'],
    ]);
    expect(secrets).toEqual([`Basic ${basic}`, basic, 'hunter2', 'sid=abc', 'abc']);
    expect(user).toMatchObject({ name: 'default', hasCredentials: true, canRenew: false, expiresSoon: false });
    expect(user.references[1]).toEqual({ in: 'header', name: 'Authorization', variable: 'APISPAR_AUTHORIZATION' });
    expect((await usersAt('https://example.com', [])).user).toMatchObject({ hasCredentials: false, references: [] });
  });

  test('overlapping sign-ins share one login, found under the base path', async () => {
    const { origin, received } = await recordingServer(({ url }, response) => {
      response.writeHead(url === '/v1/login' ? 200 : 404).end(`{"token":"t${received.length}"}`);
    });
    const { user, secrets } = await usersAt(`${origin}/v1`, [
      { name: 'ann-1', loginEndpointAuth: { ...login, token } },
    ]);
    await Promise.all([user.signIn(), user.signIn()]);
    expect(received.map(({ url }) => url)).toEqual(['/login', '/v1/login']);
    expect([user.generation, user.sign(GET).headers]).toEqual([1, [['Authorization', 'Bearer t2']]]);
    await user.signIn();
    expect([user.generation, user.sign(GET).headers]).toEqual([2, [['Authorization', 'Bearer t4']]]);
    expect(secrets).toEqual(['hunter2', 't2', 't4']);
    expect(user.references.map(({ variable }) => variable)).toEqual(['APISPAR_ANN_1_AUTHORIZATION']);
  });

  test('a token can come from a header and go in the query', async () => {
    const { origin } = await recordingServer((_, response) => response.setHeader('X-Token', 'a+b').end());
    const moved = { extractFrom: 'header', extractSelector: 'X-Token', sendIn: 'query', sendName: 'key' };
    const { user } = await usersAt(origin, [{ name: 'ann', loginEndpointAuth: { ...login, token: moved } }]);
    await user.signIn();
    expect(user.sign({ ...GET, target: '/?a=1' }).target).toBe('/?a=1&key=a%2Bb');
  });

  test('each user keeps the cookies of its own login, as they rotate', async () => {
    const { origin } = await recordingServer(({ body }, response) => {
      const cookie = `sid=${new URLSearchParams(body.toString()).get('u')}; Path=/app; Domain=example.org; Secure`;
      response.writeHead(302, { Location: '/home', 'Set-Cookie': cookie }).end();
    });
    const form = {
      endpoint: '/login',
      verb: 'POST',
      contentType: 'application/x-www-form-urlencoded',
      expectCookies: true,
    };
    const fields = { usernameField: 'u', passwordField: 'p', password: 1234 };
    const auth = ['ann', 'bob'].map((name) => ({
      name,
      loginEndpointAuth: { ...form, payloadUserPwd: { ...fields, username: name } },
    }));
    const { users, secrets } = await usersAt(origin, auth);
    for (const user of users) await user.signIn();
    users[0].observe({ headers: { 'set-cookie': 'sid=rotated\nother=1' } });
    expect(users.map((user) => user.sign(GET).headers)).toEqual([[['Cookie', 'sid=rotated']], [['Cookie', 'sid=bob']]]);
    expect(secrets).toEqual(expect.arrayContaining(['1234', 'rotated', 'bob']));
  });

  test.each([
    [401, {}, { token }, 'it answered 401'],
    [200, {}, { token }, 'it answered 200 with no token at "/token" in the body'],
    [200, {}, { expectCookies: true }, 'it answered 200 and set no cookie'],
    [
      302,
      { Location: '/login?error', 'Set-Cookie': 'a=1' },
      { expectCookies: true },
      'it answered 302 and redirected to an error page',
    ],
  ])('failed login %#', async (status, headers, expecting, cause) => {
    const { origin } = await recordingServer((_, response) => response.writeHead(status, headers).end('hunter2'));
    const loginEndpointAuth = { ...login, endpoint: '/login?password=hunter2', ...expecting };
    const { user } = await usersAt(origin, [{ name: 'ann', loginEndpointAuth }]);
    const message = `Cannot sign in as "ann" at ${origin}/login: ${cause}.`;
    await expect(user.signIn()).rejects.toMatchObject({ name: 'UsageError', message });
  });

  test('a user is created once, and logs in under the generated name', async () => {
    const { origin, received } = await recordingServer((_, response) => response.end('{"token":"t"}'));
    const named = { ...login, payloadRaw: '"{$name}"' };
    const generators = [{ placeHolder: '{$name}', prefix: 'u_', postfix: '@example.com', maxLength: 20 }];
    const config = {
      createUsers: { ...named, endpoint: '/users', generators },
      loginEndpointAuth: { ...named, token },
    };
    const { users } = await usersAt(
      origin,
      ['ann', 'bob'].map((name) => ({ name, ...config })),
    );
    for (const user of [users[0], ...users]) await user.signIn();
    expect(received.map(({ url }) => url)).toEqual(['/users', '/login', '/login', '/users', '/login']);
    const [ann, ...others] = received.map(({ body }) => JSON.parse(body));
    expect(ann).toMatch(/^u_[a-z]{6}@example\.com$/);
    expect(others.map((name) => name === ann)).toEqual([true, true, false, false]);
  });

  const jwt = () => `h.${Buffer.from(JSON.stringify({ exp: Date.now() / 1000 + 600 })).toString('base64url')}.s`;

  test.each([
    ['header', () => ({ access_token: 't', expires_in: 600 }), `Basic ${btoa('app:s%26')}`, ''],
    ['body', () => ({ access_token: jwt() }), undefined, '&client_id=app&client_secret=s%26'],
  ])('client credentials in the %s give a token that expires', async (sendIn, answer, authorization, fields) => {
    const { origin, received } = await recordingServer((_, response) => response.end(JSON.stringify(answer())));
    const oauth2ClientCredentials = { tokenUrl: origin, clientId: 'app', clientSecret: 's&', scope: 'a b', sendIn };
    const api = await recordingServer(() => {});
    const { user, secrets } = await usersAt(
      api.origin,
      [{ name: 'app', oauth2ClientCredentials }],
      [['X-Key', 'api-only']],
    );
    await user.signIn();
    expect([received[0].headers.authorization, received[0].headers['x-key']]).toEqual([authorization, undefined]);
    expect(received[0].body.toString()).toBe(`grant_type=client_credentials&scope=a+b${fields}`);
    expect(secrets).toContain('s&');
    expect(user.expiresSoon).toBe(false);
    vi.setSystemTime(Date.now() + 590_000);
    onTestFinished(() => vi.useRealTimers());
    expect(user.expiresSoon).toBe(true);
  });
});
