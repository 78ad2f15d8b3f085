import { isObject, type Json } from '../../api/json.ts';
import type { Header } from '../exchange.ts';
import { isSecretName } from '../secrets.ts';
import { tryJson } from '../try-json.ts';

const HARMLESS = /^(accept(-\w+)?|user-agent|content-(type|language)|cache-control|host|origin|x-requested-with)$/i;

/** None for a header that is plainly no credential. */
export function secretsInHeader([name, value]: Header): string[] {
  if (HARMLESS.test(name)) return [];
  if (/^cookie$/i.test(name)) return [value, ...value.split(';').map((pair) => after(pair, '=').trim())];
  const [, scheme = '', token] = /^(\S+)\s+(\S.*)$/.exec(value) ?? [];
  if (token === undefined) return [value];
  if (scheme.toLowerCase() !== 'basic') return [value, token];
  const pair = Buffer.from(token, 'base64').toString();
  // Some APIs take a key as the user's name, with no password.
  return [value, token, after(pair, ':') || pair.slice(0, -1)];
}

/** The values that a JSON, XML or form payload, or a query, holds under a secret's name. */
export function secretsInPayload(payload: string): string[] {
  const json = tryJson(payload);
  if (json !== undefined) return secretsInJson(json, '');
  const fields = payload.trimStart().startsWith('<')
    ? [...payload.matchAll(/<([\w:.-]+)[^<>]*>([^<]+)/g)].map(([, name = '', value = '']) => [name, value] as const)
    : [...new URLSearchParams(payload)];
  return fields.flatMap(([name, value]) => secretsInJson(value, name));
}

function secretsInJson(value: Json, name: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => secretsInJson(item, name));
  if (isObject(value)) return Object.entries(value).flatMap(([key, child]) => secretsInJson(child, key));
  const secret = isSecretName(name) || /(^|[^a-z])(pass|pw|pin|key)$|password/i.test(name);
  return secret && value !== null && typeof value !== 'boolean' ? [String(value)] : [];
}

function after(text: string, mark: string): string {
  return text.slice(text.indexOf(mark) + 1);
}
