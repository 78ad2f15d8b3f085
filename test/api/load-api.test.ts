import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { parseJson, stringifyJson } from '../../src/api/json.ts';
import { loadApi } from '../../src/api/load-api.ts';
import { readApi } from '../../src/api/openapi/read-api.ts';
import { UsageError } from '../../src/api/usage-error.ts';

const asText = (content) => (typeof content === 'string' ? content : JSON.stringify(content));
const posting = ($ref) => ({
  post: { requestBody: { required: true, content: { 'application/json': { schema: { $ref } } } } },
});
const documentOf = (paths, rest = {}) => ({ openapi: '3.0.3', paths, ...rest });
const ids = (api) => api.operations.map(({ id }) => id);
const bodySchema = (api) => api.operations[0].body.contents[0].schema;

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'load-api-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), asText(content));
  }
  return folder;
}

/** Serves files; a URL among them is a redirect. */
async function serve(files) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const file = files[request.url];
    if (file instanceof URL) response.writeHead(302, { location: file.href }).end();
    else response.writeHead(file ? 200 : 404).end(asText(file ?? ''));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new UsageError(`It answered ${response.status}.`);
  return { url: new URL(response.url), body: Buffer.from(await response.arrayBuffer()) };
}

test('references resolve against the file that holds them, and the bundle stands alone', async () => {
  const folder = folderOf({
    'api.yaml': 'openapi: 3.0.3\npaths: {$ref: paths/index.yaml}\ncomponents: {schemas: {$ref: index.json}}',
    'index.json': { Id: { type: 'integer' } },
    'paths/index.yaml': "/users/{id}: {$ref: './users_{id}.yaml'}",
    'paths/users_{id}.yaml': posting('../my models/User.json'),
    'my models/User.json': {
      properties: {
        id: { $ref: '../api.yaml#/components/schemas/Id' },
        boss: { $ref: '#' },
        default: { $ref: 'more.json#/Tag' },
      },
      example: { $ref: 'data.json' },
    },
    'my models/more.json': { Tag: { $ref: '#/Text' }, Text: { type: 'string' } },
  });
  const loaded = await loadApi(pathToFileURL(join(folder, 'api.yaml')).href, download);
  const text = stringifyJson(loaded.document);
  expect(text).not.toContain(folder);
  for (const api of [loaded, readApi(parseJson(text))]) {
    const user = bodySchema(api);
    expect([ids(api), user.name, user.examples]).toEqual([['POST /users/{id}'], 'User', [{ $ref: 'data.json' }]]);
    expect(user.properties.get('boss')).toBe(user);
    expect(user.validate({ id: 'a', default: 1 }, 'request').map(({ at }) => at)).toEqual(['/id', '/default']);
  }
});

test('a discriminator maps to other files', async () => {
  const Pet = { oneOf: [{ $ref: 'cat.json' }], discriminator: { propertyName: 'kind', mapping: { c: 'cat.json' } } };
  const folder = folderOf({ 'api.json': documentOf({ '/a': posting('pet.json') }), 'pet.json': Pet, 'cat.json': {} });
  const api = await loadApi(join(folder, 'api.json'), download);
  expect(bodySchema(api).variants[0].properties.get('kind').enum).toEqual(['c']);
});

test('a broken outside reference costs only the operations that need it', async () => {
  const paths = {
    '/a': posting('none.json'),
    '/b': posting('bad.yaml'),
    '/c': posting('ok.json#/none'),
    '/d': posting('ok.json'),
  };
  const folder = folderOf({ 'api.json': documentOf(paths), 'bad.yaml': 'a: [', 'ok.json': {} });
  const api = await loadApi(join(folder, 'api.json'), download);
  expect(ids(api)).toEqual(['POST /d']);
  expect(api.problems.map(({ skipped }) => skipped)).toEqual(['POST /a', 'POST /b', 'POST /c']);
  expect(api.problems[0].message).toBe('The reference "none.json" cannot be followed. The file does not exist.');
  expect(readApi(parseJson(stringifyJson(api.document))).problems).toEqual(api.problems);
});

test('a downloaded schema reaches only the origin that served it', async () => {
  const local = pathToFileURL(join(folderOf({ 'private.json': { description: 'private' } }), 'private.json'));
  const other = await serve({ '/a.json': {} });
  const paths = {
    '/own': posting('user.json'),
    '/file': posting(local.href),
    '/other': posting(`${other.origin}/a.json`),
  };
  const files = { '/v1/api.json': documentOf(paths), '/v1/user.json': { type: 'object' } };
  const { origin } = await serve(files);
  files['/latest'] = new URL('/v1/api.json', origin);
  const api = await loadApi(`${origin}/latest`, download);
  expect([ids(api), api.servedFrom, other.asked]).toEqual([['POST /own'], `${origin}/v1/api.json`, []]);
  expect(stringifyJson(api.document)).not.toContain('"private"');
  expect(api.problems[0].message).toContain(`A downloaded schema may refer only to ${origin}, which served it.`);
});

test('a local schema may refer to a URL, which may not refer back to a file', async () => {
  const files = {};
  const { origin } = await serve(files);
  const paths = { '/a': posting(`${origin}/a.json`), '/b': posting('own.json') };
  const folder = folderOf({ 'api.json': documentOf(paths), 'own.json': { type: 'string' } });
  files['/a.json'] = { type: 'array', items: { $ref: pathToFileURL(join(folder, 'own.json')).href } };
  const api = await loadApi(join(folder, 'api.json'), download);
  expect([ids(api), bodySchema(api).types, bodySchema(api).items.types]).toEqual([
    ['POST /a', 'POST /b'],
    ['array'],
    [],
  ]);
});

test('a schema of too many files is refused', async () => {
  const allOf = Array.from({ length: 1001 }, (_, index) => ({ $ref: `${index}.json` }));
  const folder = folderOf({ 'api.json': documentOf({}, { components: { schemas: { All: { allOf } } } }) });
  await expect(loadApi(join(folder, 'api.json'), download)).rejects.toThrow(
    'The schema is made of more than 1000 files.',
  );
});

test.each([
  ['\ufeff<!DOCTYPE html><title>Swagger UI</title>', 'is an HTML page. If it is Swagger UI, give the JSON or YAML'],
  [{ name: 'a package' }, 'The schema is not an OpenAPI document'],
  ['just words', 'The schema is not an OpenAPI document'],
  [{ swaggerVersion: '1.2' }, `The schema's version, "1.2", is not supported. Use Swagger 2.0 or OpenAPI 3.0 to 3.2.`],
  [{ openapi: '4.0.0' }, `The schema's version, "4.0.0", is not supported.`],
  [{ openapi: '3.1.0' }, 'The schema has no operations under "paths".'],
  [
    documentOf({ '/a': posting('#/none') }),
    'The schema has no usable operations. The first problem is at #/paths/~1a/post/',
  ],
])('unusable schema %# gets one message', async (content, message) => {
  const loading = loadApi(join(folderOf({ api: content }), 'api'), download);
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toBeInstanceOf(UsageError);
});

test.each(['ftp://127.0.0.1/a', 'http://'])('the location %s is refused', async (location) => {
  await expect(loadApi(location, download)).rejects.toThrow('neither a path nor a valid http, https or file URL');
});
