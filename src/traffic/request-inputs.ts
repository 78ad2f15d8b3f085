import { unescape } from 'node:querystring';
import { essenceOf, kindOf } from '../api/media-type.ts';
import type { WireRequest } from '../http/exchange.ts';

const MAX_BODY_BYTES = 256 * 1024;
const TRANSPORT_HEADER = /^(host|connection|content-length|transfer-encoding|accept-encoding|user-agent)$/i;
/** A string with the colon that makes it a key, or a bare word. Unlike a parser, this reads broken JSON too. */
const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:)?|[a-z]\w*/gi;

/** The values in a request that a server might repeat, both as sent and decoded. Names of inputs are left out. */
export function requestInputs({ target, headers, body }: WireRequest): string[] {
  const [path = '', ...query] = target.split('?');
  const contentType = headers.find(([name]) => name.toLowerCase() === 'content-type')?.[1];
  const text = typeof body === 'string' ? body.slice(0, MAX_BODY_BYTES) : body?.toString('utf8', 0, MAX_BODY_BYTES);
  return [
    ...[path, ...path.split('/'), ...formValues(query.join('?'))].flatMap(withDecoded),
    ...headers.flatMap(([name, value]) => (TRANSPORT_HEADER.test(name) ? [] : value)),
    ...bodyValues(text ?? '', essenceOf(contentType)),
  ];
}

function bodyValues(text: string, mediaType: string): string[] {
  if (/^\s*[[{"]/.test(text)) return jsonValues(text);
  switch (kindOf(mediaType)) {
    case 'form':
      return formValues(text).flatMap(withDecoded);
    case 'multipart':
      return text.split(/^(?:--.*|content-disposition: form-data; name="[^"]*"(?:; filename=)?)/im);
    case 'xml':
      return text.split(/<[^<>]*>/);
    default:
      return [text];
  }
}

function jsonValues(text: string): string[] {
  return [...text.matchAll(JSON_TOKEN)].flatMap(([token, content, colon]) =>
    colon === undefined ? unescapeJson(content ?? token) : [],
  );
}

function unescapeJson(content: string): string {
  try {
    return JSON.parse(`"${content}"`) as string;
  } catch {
    return content;
  }
}

function formValues(form: string): string[] {
  return form.split('&').map((pair) => pair.slice(pair.indexOf('=') + 1));
}

function withDecoded(value: string): string[] {
  return value.includes('%') ? [value, unescape(value)] : [value];
}
