import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { collection, documentOf, integer, scratchFile, scratchFolder, startApp, text } from '../support/app.ts';
import { run, start } from '../support/command.ts';

const findingsIn = (cwd) => JSON.parse(readFileSync(join(cwd, 'generated_tests/findings.json'), 'utf8'));

test('a run without faults exits with 0, and its summary names what it skipped', async () => {
  const app = await startApp({ ...collection('/pets', { name: text }), 'DELETE /pets': {} });
  const { status, stdout, cwd } = await run(['fuzz', app.schema, '--max-requests', '300']);
  expect(status).toBe(0);
  expect(stdout).toContain(
    '5 of 6 operations succeeded.\n1 operation skipped to protect existing data; --disposable lifts that.',
  );
  expect(findingsIn(cwd).formatVersion).toBe(1);
});

test('a fault exits with 1 and prints its curl command, and replay exits with 0 once it is fixed', async () => {
  let isFixed = false;
  const handle = ({ query }) =>
    query.size === '0' && !isFixed ? [500, { message: 'division by \u001b[31mzero' }] : [200, {}];
  const app = await startApp({ 'GET /page': { query: { size: integer }, handle } });
  const { status, stdout, stderr, cwd } = await run(['fuzz', app.schema, '--max-requests', '400', '--seed', '1']);
  expect(status).toBe(1);
  expect(stdout).toContain(`curl -sSi '${app.origin}/page?size=0'`);
  expect(stdout + stderr).not.toContain('\u001b');

  const [{ id }] = findingsIn(cwd).findings;
  expect(await run(['replay', 'generated_tests', id], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`REPEATS fault ${id}`),
  });
  isFixed = true;
  expect(await run(['replay', 'generated_tests'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('0 still there, 1 gone'),
  });
  expect(await run(['replay', 'generated_tests', 'zz'], { cwd })).toMatchObject({
    status: 2,
    stderr: 'apispar: generated_tests has no finding zz.\n',
  });
});

test('Ctrl-C writes what was found and cleans up', async () => {
  const rows = new Map();
  const app = await startApp({ 'GET /broken': { handle: () => [500] }, ...collection('/pets', { name: text }, rows) });
  const { child, done } = start(['fuzz', app.schema, '--max-time', '100s']);
  await vi.waitUntil(() => app.requests.length > 300, { timeout: 60_000 });
  child.kill('SIGINT');
  const { status, stdout, cwd } = await done;
  expect({ status, left: rows.size }).toEqual({ status: 1, left: 0 });
  expect(stdout).toContain('The run was interrupted.');
  expect(findingsIn(cwd).findings[0].operation).toBe('GET /broken');
});

test('clean deletes what a killed run left, and nothing else', async () => {
  const rows = new Map([[1, { id: 1, name: 'old' }]]);
  const routes = collection('/pets', { name: text }, rows);
  const read = routes['GET /pets'];
  const killOnceFull = (call) => (rows.size > 3 && child.kill('SIGKILL') ? undefined : read.handle(call));
  const app = await startApp({ ...routes, 'GET /pets': { ...read, handle: killOnceFull } });
  const header = ['--header', 'Authorization: Bearer some-token'];
  const { child, done, cwd } = start(['fuzz', app.schema, '--concurrency', '1', ...header]);
  await done;
  const left = rows.size - 1;
  expect((await run(['clean', 'generated_tests'], { cwd })).stderr).toContain(
    'Give them again with --header or --auth.',
  );
  expect(
    (await run(['clean', 'generated_tests', '--base', 'http://127.0.0.1:9', ...header], { cwd })).stderr,
  ).toContain(`left resources at ${app.origin}`);
  expect(await run(['clean', 'generated_tests', ...header], { cwd })).toMatchObject({
    status: 0,
    stdout: `Deleted ${left} resources.\n`,
  });
  expect([...rows.keys()]).toEqual([1]);
  expect(existsSync(join(cwd, 'generated_tests/created.jsonl'))).toBe(false);
});

test('inspect shows samples, links and problems, and calls no operation', async () => {
  const impossible = {
    body: { type: 'object', required: ['size'], properties: { size: { type: 'integer', minimum: 2, maximum: 1 } } },
  };
  const app = await startApp({ ...collection('/pets', { name: { enum: ['Rex'] } }), 'POST /search': impossible });
  const { operations, problems } = JSON.parse((await run(['inspect', app.schema, '--json'])).stdout);
  expect(operations[1]).toMatchObject({
    id: 'POST /pets',
    sample: { method: 'POST', target: '/pets', body: '{"name":"Rex"}' },
  });
  expect(operations[2].links).toEqual([
    { input: '/path/id', operation: 'POST /pets', from: 'response', pointer: '/id' },
  ]);
  expect(operations.at(-1).sample).toBeNull();
  expect(problems).toContainEqual({
    where: '#/paths/~1search/post',
    message: 'POST /search has no valid sample: no value fits /body',
  });
  expect((await run(['inspect', app.schema])).stdout).toContain('  link: /path/id from POST /pets, response /id\n');
  expect(app.requests).toEqual([]);
});

test('the demo finds faults and succeeds', async () => {
  const { status, stdout } = await run(['demo']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^FAULT \w{10} server-error: /m);
});

describe('exit status 2, with one line that names the cause', () => {
  const schemaWith = (extra) => scratchFile('openapi.json', documentOf({ 'GET /pets': {} }, extra));

  test.each([
    [() => ['missing.yaml'], /missing\.yaml/],
    [() => [scratchFile('bad.yaml', 'openapi: [')], /bad\.yaml/],
    [() => [schemaWith()], /does not say where the API runs/],
    [
      () => [schemaWith({ servers: [{ url: 'https://api.example.com/v2' }] })],
      /confirm it with --base https:\/\/api\.example\.com\/v2\.$/m,
    ],
    [() => [schemaWith(), '--base', 'localhost:80'], /--base must be an http or https URL/],
    [() => [schemaWith(), '--max-time', '30'], /Give a time with its unit/],
    [() => [schemaWith(), '--concurrency', '0'], /--concurrency must be a whole number from 1 to 256, not 0/],
    [() => [schemaWith(), '--severity', 'crash=off'], /There is no check "crash"/],
    [
      () => [schemaWith(), '--base', 'http://127.0.0.1:9', '--exclude-path', '/pet'],
      /No operation has the path \/pet\./,
    ],
    [() => [schemaWith(), '--base', 'http://127.0.0.1:9', '--fixture', '/pets/1'], /matches no resource/],
    [() => [schemaWith(), '--server-log', 'none.log'], /Cannot read the server log none\.log/],
  ])('case %#', async (args, message) => {
    const { status, stderr } = await run(['fuzz', ...args()]);
    expect(stderr).toMatch(message);
    expect({ status, lines: stderr.trim().split('\n').length }).toEqual({ status: 2, lines: 1 });
  });

  test("an unreachable API, which leaves the last run's files alone", async () => {
    const app = await startApp({});
    app.stop();
    const folder = scratchFolder();
    writeFileSync(join(folder, 'findings.json'), 'earlier');
    const { status, stderr } = await run(['fuzz', schemaWith(), '--base', app.origin, '--output-folder', folder]);
    expect(stderr).toContain(`apispar: Cannot reach the API at ${app.origin}: `);
    expect([status, readFileSync(join(folder, 'findings.json'), 'utf8')]).toEqual([2, 'earlier']);
  });

  test('a wrong base path, where nothing succeeds', async () => {
    const app = await startApp({ 'GET /pets': {} });
    const { status, stderr } = await run(['fuzz', app.schema, '--base', `${app.origin}/v9`, '--max-requests', '30']);
    expect(stderr).toContain('apispar: No operation succeeded. GET /pets answered 404.');
    expect(status).toBe(2);
  });

  test('a failed login', async () => {
    const app = await startApp({ 'GET /pets': {}, 'POST /login': { handle: () => [401] } });
    const auth = scratchFile(
      'auth.yaml',
      'auth:\n- name: one\n  loginEndpointAuth: { endpoint: /login, verb: POST, expectCookies: true }\n',
    );
    const { status, stderr } = await run(['fuzz', app.schema, '--auth', auth]);
    expect(stderr).toMatch(/^apispar: .*one.*401/);
    expect(status).toBe(2);
  });
});
