import { STATUS_CODES } from 'node:http';
import type { Reply } from './reply.ts';
import type { Answer } from './route.ts';
import { named, object, STRING } from './schema.ts';

const ERROR = named('Error', object({ error: STRING, message: STRING }));

/** Thrown to answer with a 4xx. It is no Error, because capturing a stack would cost more than the whole request. */
export class Refusal {
  constructor(readonly reply: Reply) {}
}

export function errorBody(status: number, message: string): { error: string; message: string } {
  return { error: STATUS_CODES[status] ?? 'Error', message };
}

export function refuse(status: number, message: string, headers?: Reply['headers']): never {
  throw new Refusal({ status, body: errorBody(status, message), headers });
}

/** The document's entries for what `refuse` answers. */
export function refusals(...statuses: number[]): Record<number, Answer> {
  return Object.fromEntries(
    statuses.map((status) => [status, { description: STATUS_CODES[status] ?? 'Error', schema: ERROR }]),
  );
}
