import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { fuzz } from '../../src/index.ts';

export const text = { type: 'string' };
export const integer = { type: 'integer' };
export const object = (properties, required = []) => ({ type: 'object', properties, required });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'apispar-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

/** An OpenAPI document for routes such as `{ 'GET /pets/{id}': { query, body, returns, operation } }`. */
export function documentOf(routes, extra = {}) {
  const paths = {};
  for (const [id, { query = {}, ids = {}, body, returns, operation }] of Object.entries(routes)) {
    const [method, path] = id.split(' ');
    const json = (schema) => ({ 'application/json': { schema } });
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      parameters: [
        ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
          name,
          in: 'path',
          required: true,
          schema: ids[name] ?? (/id$/i.test(name) ? integer : text),
        })),
        ...Object.entries(query).map(([name, schema]) => ({ name, in: 'query', schema })),
      ],
      requestBody: body && { required: true, content: json(body) },
      responses: { '2XX': { description: '', content: returns && json(returns) }, default: { description: '' } },
      ...operation,
    };
  }
  return JSON.parse(JSON.stringify({ openapi: '3.0.3', info: { title: 'Test', version: '1' }, paths, ...extra }));
}

/**
 * A real server with its schema at /openapi.json. A route's `handle` returns `[status, body, headers]`, or nothing
 * after writing to `response` itself.
 */
export async function startApp(routes, extra = {}) {
  const document = documentOf(routes, extra);
  const matchers = Object.entries(routes)
    .sort(([one], [other]) => one.split('{').length - other.split('{').length)
    .map(([id, { handle }]) => ({ id, handle, pattern: new RegExp(`^${id.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`) }));
  const requests = [];
  const server = createServer(async (request, response) => {
    const chunks = await request.toArray().catch(() => []);
    const [path, search] = request.url.split(/\?(.*)/s);
    const send = (status, body, headers = {}) => {
      const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
      response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...headers });
      response.end(isJson ? JSON.stringify(body) : body);
    };
    if (path === '/openapi.json') return send(200, document);
    const route = matchers.find(({ pattern }) => pattern.test(`${request.method} ${path}`));
    if (!route) return send(404);
    const seen = {
      id: route.id,
      url: request.url,
      headers: request.headers,
      path: { ...route.pattern.exec(`${request.method} ${path}`).groups },
      query: Object.fromEntries(new URLSearchParams(search)),
      raw: Buffer.concat(chunks).toString(),
    };
    requests.push(seen);
    if (routes[route.id].body) {
      try {
        seen.body = JSON.parse(seen.raw);
      } catch {
        return send(400);
      }
      if (seen.body?.constructor !== Object) return send(400);
    }
    const answer = (await route.handle?.({ ...seen, request, response })) ?? (route.handle ? undefined : [200, {}]);
    if (answer) send(...answer);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { origin, schema: `${origin}/openapi.json`, requests, stop };
}

/** The routes of a plain, correct collection. `rows` holds what is in it. */
export function collection(path, properties, rows = new Map()) {
  let nextId = 100;
  const body = object(properties, Object.keys(properties).slice(0, 1));
  const returns = object({ id: integer, ...properties });
  const fields = (sent) => Object.fromEntries(Object.entries(sent).filter(([key]) => key in properties));
  const isValid = (sent) =>
    body.required.every((key) => key in sent) &&
    Object.entries(fields(sent)).every(([key, value]) =>
      properties[key].type === 'integer' ? Number.isSafeInteger(value) : typeof value === properties[key].type,
    );
  const onRow = (handle) => (call) => (rows.has(Number(call.path.id)) ? handle(Number(call.path.id), call) : [404]);
  const store = (id, sent, status) => (isValid(sent) ? [status, rows.set(id, { id, ...fields(sent) }).get(id)] : [400]);
  return {
    [`GET ${path}`]: {
      returns: { type: 'array', items: returns },
      handle: () => [200, [...rows.values()].slice(0, 20)],
    },
    [`POST ${path}`]: { body, returns, handle: (call) => store(nextId++, call.body, 201) },
    [`GET ${path}/{id}`]: { returns, handle: onRow((id) => [200, rows.get(id)]) },
    [`PUT ${path}/{id}`]: { body, returns, handle: onRow((id, call) => store(id, call.body, 200)) },
    [`DELETE ${path}/{id}`]: { handle: onRow((id) => rows.delete(id) && [204]) },
  };
}

/** A run that repeats exactly. */
export function fuzzApp({ schema }, options = {}, controls = {}) {
  const fixed = { seed: 1, nonce: 1, concurrency: 1, maxRequests: 1500, outputFolder: scratchFolder() };
  return fuzz({ schema, ...fixed, ...options }, controls);
}

export const faultsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'fault');
export const missedOf = ({ operations }) => operations.filter(({ succeeded }) => !succeeded).map(({ id }) => id);
