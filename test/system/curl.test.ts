import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stringifyJson } from '../../src/api/json.ts';
import { Client } from '../../src/http/client.ts';
import { compileCall } from '../../src/http/compile-call.ts';
import { fillTemplate } from '../../src/http/template.ts';
import { curlScript } from '../../src/report/curl.ts';
import { binary, fileOf, objectOf, operationOf, withBody } from '../http/operations.ts';
import { recordingServer } from '../http/servers.ts';

const AWKWARD = `-it's "$(echo x)" \`echo y\` $HOME !! \\n %s @é😀\u202e\x1b[2J\0<&>;\t\r\n`;
const json = withBody('application/json', {});
const text = withBody('text/plain', {});
const multipart = withBody('multipart/form-data', objectOf({ file: binary }));
const item = operationOf({}, '/things/{id}', 'get');
const reference = (from, pointer, more = {}) => ({ $hole: 'reference', step: 0, from, pointer, ...more });
const fresh = (alphabet, more = {}) => ({ $hole: 'fresh', alphabet, length: 9, prefix: '', suffix: '', ...more });

function stepOf(operation, inputs, { override, holes = [], credentials = [] } = {}) {
  const template = compileCall(operation, { operation: operation.id, inputs, override }, '');
  return { template, inputs, holes: new Map(holes), credentials };
}

async function paste(shell, lines, variables = {}) {
  for (const line of lines) expect(line).not.toMatch(/\p{C}/u);
  await promisify(execFile)(shell, ['-c', lines.join('\n')], { env: { PATH: process.env.PATH, ...variables } });
}

/** Pastes the script, sends the same steps with the client, and compares what the server got. */
async function expectSameBytes(shell, { origin, received }, steps) {
  await paste(shell, curlScript(steps, origin, {}));
  const pasted = received.splice(0);
  const client = new Client(origin, { timeout: 20_000 });
  onTestFinished(() => client.close());
  for (const { template, holes } of steps) await client.send(fillTemplate(template, (hole) => holes.get(hole)));
  const sent = received.splice(0);
  for (const request of [...pasted, ...sent]) {
    delete request.headers.connection;
    request.body = request.body.toString('latin1');
  }
  expect(sent).toHaveLength(steps.length);
  expect(pasted).toEqual(sent);
}

const plainServer = () => recordingServer((_, response) => response.setHeader('Content-Length', 2).end('ok'));

test('one plain step is one plain command', () => {
  const credentials = [{ in: 'header', name: 'Authorization', variable: 'APISPAR_AUTHORIZATION' }];
  expect(
    curlScript([stepOf(json, { body: { a: 1 } }, { credentials })], 'https://example.com', { insecure: true }),
  ).toEqual([
    `curl -sSi --insecure -X POST 'https://example.com/things' -H 'Accept: */*' ` +
      `-H 'Content-Type: application/json' -H "Authorization: $APISPAR_AUTHORIZATION" -H User-Agent: --data-raw '{"a":1}'`,
  ]);
});

describe.each(['sh', 'bash'])('in %s', (shell) => {
  test('curl sends the bytes that the client sends', async () => {
    const everywhere = {
      path: { id: AWKWARD },
      query: { q: AWKWARD },
      header: { A: AWKWARD, B: '' },
      cookie: { c: AWKWARD },
    };
    await expectSameBytes(shell, await plainServer(), [
      stepOf(item, everywhere, { override: { rawQuery: 'a[1-3]={x,y}', accept: '' } }),
      stepOf(item, { body: 1 }),
      stepOf(item, {}, { override: { method: 'HEAD' } }),
      stepOf(item, { body: 1 }, { override: { method: 'HEAD' } }),
      stepOf(json, {}),
      stepOf(json, { body: { a: AWKWARD } }, { override: { contentType: '' } }),
      stepOf(text, { body: AWKWARD }),
      stepOf(text, { body: '@file' }),
      stepOf(text, { body: '' }),
      stepOf(multipart, { body: { a: AWKWARD, file: fileOf(Array.from({ length: 256 }, (_, byte) => byte)) } }),
    ]);
  });

  test('any text stays text', async () => {
    const texts = fc.sample(fc.oneof(fc.string({ unit: 'binary' }), fc.string()), { seed: 1, numRuns: 30 });
    await expectSameBytes(
      shell,
      await plainServer(),
      texts.map((body) => stepOf(text, { header: { A: body }, body })),
    );
  });

  test('long repeats stay short and exact', async () => {
    const steps = [
      stepOf(item, { path: { id: 'é'.repeat(3000) }, header: { A: `'${'-'.repeat(5000)}` } }),
      stepOf(json, { body: { a: 'a'.repeat(1_200_000), b: '😀\n'.repeat(999) } }),
      stepOf(json, { body: '%'.repeat(500) }),
      stepOf(multipart, { body: { file: fileOf(Buffer.alloc(70_000)) } }),
    ];
    expect(curlScript(steps, 'https://example.com', {}).join('').length).toBeLessThan(1600);
    await expectSameBytes(shell, await plainServer(), steps);
  });

  test.each([[AWKWARD], [' plain '], [42], [false], [9223372036854775807n]])(
    'a response value, case %#, is encoded for each place',
    async (value) => {
      const body = stringifyJson({ 'é"': 'x: 12345678901234567890', "a/'b": [{ 0: { id: value } }] }, 1);
      const server = await recordingServer((_, response) => response.end(body));
      const [id, asText] = [{}, { as: 'string' }].map((more) => reference('response', "/a~1'b/0/0/id", more));
      const holes = [
        [id, value],
        [asText, String(value)],
      ];
      const parameters = [
        { name: 'doc', in: 'query', content: { 'application/json': {} } },
        { name: 'raw', in: 'cookie', style: 'cookie' },
      ];
      const inputs = {
        path: { id },
        query: { id, doc: [id] },
        header: { A: id },
        cookie: { id, raw: id },
        body: [id, asText],
      };
      await expectSameBytes(shell, server, [
        stepOf(json, {}),
        stepOf(operationOf({ parameters }, '/things/{id}'), inputs, { holes }),
        stepOf(multipart, { body: { id } }, { holes }),
        stepOf(withBody('application/xml', {}), { body: { id } }, { holes }),
      ]);
    },
  );

  test('each paste makes new values, and follows those of the responses', async () => {
    const { origin, received } = await recordingServer((_, response) => {
      const next = received.length;
      response
        .setHeader('Location', `/things/${next}/${encodeURIComponent(`é 😀€${next}`)}/?a=b/c`)
        .end(`{"id":${next}}`);
    });
    const [name, number, uuid] = [fresh('lower', { prefix: '"$', suffix: '@x' }), fresh('integer'), fresh('uuid')];
    const later = {
      id: reference('response', '/id'),
      last: reference('location', '/0'),
      before: reference('location', '/1', { as: 'number' }),
      name: reference('request', '/body/name'),
      fixed: reference('request', '/body/fixed'),
    };
    const seen = [99, 'é 99', 99, '"$old@x', 'same'];
    const steps = [
      stepOf(
        json,
        { body: { name, number, uuid, fixed: 'same' } },
        {
          holes: [
            [name, '"$old@x'],
            [number, 1],
            [uuid, 'old'],
          ],
        },
      ),
      stepOf(
        item,
        { path: { id: later.last }, query: { n: later.name }, body: later },
        { holes: Object.values(later).map((hole, index) => [hole, seen[index]]) },
      ),
    ];
    const lines = curlScript(steps, origin, {});
    await paste(shell, [...lines, ...lines]);
    const bodies = received.map(({ body }) => JSON.parse(body));
    for (const id of [1, 3]) {
      const created = bodies[id - 1];
      expect(stringifyJson(created)).toMatch(
        /^\{"name":"\\"\$[a-z]{9}@x","number":\d{9},"uuid":"\w{8}-\w{4}-4\w{3}-8\w{3}-\w{12}"/,
      );
      expect(bodies[id]).toEqual({ id, last: `é 😀€${id}`, before: id, name: created.name, fixed: 'same' });
      expect(received[id].url).toBe(
        `/things/${encodeURIComponent(`é 😀€${id}`)}?n=${encodeURIComponent(created.name)}`,
      );
    }
    for (const key of ['name', 'number', 'uuid']) expect(bodies[0][key]).not.toBe(bodies[2][key]);
  });

  test('a step whose id is missing is not sent', async () => {
    const { origin, received } = await recordingServer((_, response) => response.end('{"error":"no"}'));
    const id = reference('response', '/id');
    const steps = [stepOf(json, {}), stepOf(item, { path: { id } }, { holes: [[id, 1]] })];
    await expect(paste(shell, curlScript(steps, origin, {}))).rejects.toThrow(/value1: parameter/);
    expect(received).toHaveLength(1);
  });

  test('credentials come from the environment', async () => {
    const { origin, received } = await plainServer();
    const credentials = [
      { in: 'header', name: 'X-Key', variable: 'KEY' },
      { in: 'header', name: 'Cookie', variable: 'COOKIE' },
      { in: 'query', name: 'key', variable: 'KEY' },
    ];
    const step = stepOf(item, { path: { id: 1 }, header: { 'x-key': 'made-up' }, cookie: { a: 1 } }, { credentials });
    await paste(shell, curlScript([step], origin, {}), { KEY: 'a &"$b', COOKIE: 'sid=1' });
    expect(received).toMatchObject([
      { url: '/things/1?key=a%20%26%22%24b', headers: { 'x-key': 'a &"$b', cookie: 'a=1; sid=1' } },
    ]);
  });
});
