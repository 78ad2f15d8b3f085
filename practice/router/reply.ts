import type { ServerResponse } from 'node:http';
import { stringifyJson } from '../../src/api/json.ts';

export const JSON_TYPE = 'application/json';

export interface Reply {
  status: number;
  /** Text and bytes are sent as they are, anything else as JSON. */
  body?: unknown;
  mediaType?: string;
  headers?: Record<string, string | number>;
  /** An error that strikes halfway through the body, when all that is left is to drop the connection. */
  cutShortBy?: Error;
}

export function sendReply(response: ServerResponse, { status, body, mediaType, headers, cutShortBy }: Reply): void {
  if (body === undefined) {
    response.writeHead(status, headers).end();
    return;
  }
  const content = typeof body === 'string' || Buffer.isBuffer(body) ? body : stringifyJson(body);
  response.writeHead(status, {
    'content-type': mediaType ?? JSON_TYPE,
    'content-length': Buffer.byteLength(content),
    ...headers,
  });
  if (cutShortBy) response.write(content.slice(0, content.length >> 1), () => response.destroy());
  else response.end(content);
}
