import { isUtf8 } from 'node:buffer';
import type { Exchange, TransportFailure } from '../http/exchange.ts';
import { parseHeader } from './message-reader.ts';
import { headersByName } from './wire-response.ts';

/** Kept in SQLite's `user_version`. */
export const FORMAT_VERSION = 1;

/** RESTgym's columns, then three of our own. Times are in seconds since 1970. */
export const COLUMNS = {
  request_method: 'TEXT',
  request_path: 'TEXT',
  request_headers: 'TEXT',
  request_content: 'TEXT',
  request_timestamp: 'REAL',
  response_status_code: 'INTEGER',
  response_headers: 'TEXT',
  response_content: 'TEXT',
  response_timestamp: 'REAL',
  response_truncated: 'INTEGER',
  failure_kind: 'TEXT',
  failure_message: 'TEXT',
};

/** Text, or a blob where the bytes are not text. */
type Content = string | Buffer;

export type InteractionRow = [
  method: Content,
  target: Content,
  requestHeaders: Content,
  requestBody: Content,
  startedAt: number,
  status: number | null,
  responseHeaders: Content,
  responseBody: Content,
  endedAt: number,
  truncated: number,
  failureKind: TransportFailure['kind'] | null,
  failureMessage: string | null,
];

const MAX_KEPT_BYTES = 64 * 1024;
/** Bodies of server errors are what faults are counted from, and a JSON body that is cut no longer parses. */
const MAX_KEPT_FAILURE_BYTES = 512 * 1024;

export function rowOf({ request, response, failure, startedAt, duration }: Exchange): InteractionRow {
  const limit = response !== undefined && response.status < 500 ? MAX_KEPT_BYTES : MAX_KEPT_FAILURE_BYTES;
  let requestHeaders = '';
  let responseHeaders = '';
  for (const [name, value] of request.headers) requestHeaders += headerLines(name, value);
  for (const [name, value] of Object.entries(response?.headers ?? {})) responseHeaders += headerLines(name, value);
  return [
    storable(request.method),
    storable(request.target),
    storable(requestHeaders),
    contentOf(request.body, limit),
    startedAt / 1000,
    response?.status ?? null,
    storable(responseHeaders),
    contentOf(response?.body, limit),
    (startedAt + duration) / 1000,
    response !== undefined && (response.truncated || response.body.length > limit) ? 1 : 0,
    failure?.kind ?? null,
    failure?.message ?? null,
  ];
}

export function exchangeOf(row: InteractionRow): Exchange {
  const [method, target, sentHeaders, sentBody, start, status, headers, body, end, truncated, kind, message] = row;
  return {
    request: {
      method: textOf(method),
      target: textOf(target),
      headers: linesOf(sentHeaders).map(parseHeader),
      body: sentBody === '' ? undefined : Buffer.from(sentBody),
    },
    response:
      status === null
        ? undefined
        : {
            status,
            headers: headersByName(linesOf(headers).map(parseHeader)),
            body: Buffer.from(body),
            truncated: truncated === 1,
          },
    failure: kind === null ? undefined : { kind, message: message ?? '' },
    startedAt: start * 1000,
    duration: (end - start) * 1000,
  };
}

function headerLines(name: string, value: string): string {
  return `${name}: ${value.includes('\n') ? value.split('\n').join(`\r\n${name}: `) : value}\r\n`;
}

function linesOf(headers: Content): string[] {
  return textOf(headers).split('\r\n').slice(0, -1);
}

function contentOf(body: Content | undefined, limit: number): Content {
  if (body === undefined) return '';
  const bytes = typeof body === 'string' ? Buffer.from(body) : body;
  const kept = bytes.length > limit ? bytes.subarray(0, limit) : bytes;
  return isUtf8(kept) ? storable(kept.toString()) : kept;
}

/** SQLite's text ends at a NUL. */
function storable(text: string): Content {
  return text.includes('\0') ? Buffer.from(text) : text;
}

function textOf(content: Content): string {
  return typeof content === 'string' ? content : Buffer.from(content).toString();
}
