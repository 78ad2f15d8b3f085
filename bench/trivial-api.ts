import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Program } from './program.ts';
import { freePort, startServer } from './start-server.ts';

export interface TrivialApi {
  readonly base: string;
  readonly schema: string;
  readonly server: Program;
}

const FIELDS = {
  title: { type: 'string', minLength: 1, maxLength: 80 },
  body: { type: 'string', maxLength: 500 },
  priority: { type: 'integer', minimum: 0, maximum: 1000 },
  state: { type: 'string', enum: ['open', 'done'] },
  due: { type: 'string', format: 'date-time' },
  tags: { type: 'array', maxItems: 5, items: { type: 'string', maxLength: 20 } },
};
const ID = { type: 'integer', minimum: 1 };
const NOTE = { type: 'object', required: ['id', 'title'], properties: { id: ID, ...FIELDS } };
const DRAFT = { type: 'object', required: ['title'], properties: FIELDS };

const json = (schema: object): object => ({ 'application/json': { schema } });
const answer = (status: number, schema: object): object => ({ [status]: { description: 'OK', content: json(schema) } });
const query = (name: string, schema: object): object => ({ name, in: 'query', schema });

const SCHEMA = {
  openapi: '3.0.3',
  info: { title: 'Notes', version: '1' },
  paths: {
    '/notes': {
      get: {
        parameters: [query('search', FIELDS.title), query('state', FIELDS.state), query('page', ID)],
        responses: answer(200, { type: 'array', items: NOTE }),
      },
      post: { requestBody: { required: true, content: json(DRAFT) }, responses: answer(201, NOTE) },
    },
    '/notes/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: ID }],
      get: { responses: answer(200, NOTE) },
      put: { requestBody: { required: true, content: json(DRAFT) }, responses: answer(200, NOTE) },
      delete: { responses: { 204: { description: 'Deleted' } } },
    },
  },
};

/** Starts the trivial server in a process of its own, and writes its schema into the folder. */
export async function startTrivialApi(folder: string): Promise<TrivialApi> {
  const schema = join(folder, 'schema.json');
  writeFileSync(schema, JSON.stringify(SCHEMA));
  const port = await freePort();
  const base = `http://127.0.0.1:${port}`;
  const script = fileURLToPath(new URL('trivial-server.js', import.meta.url));
  return {
    base,
    schema,
    server: await startServer([process.execPath, script, `${port}`], base, join(folder, 'server.log')),
  };
}
