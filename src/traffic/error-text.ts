import { isObject, type Json, type JsonObject } from '../api/json.ts';
import type { WireResponse } from '../http/exchange.ts';
import { responseText } from '../http/response-body.ts';

/** What an error body says, without its markup and without the fields that only label the occasion. */
export interface ErrorText {
  readonly message: string;
  /** What a JSON body holds in fields meant for a stack trace. */
  readonly trace: string;
}

interface Collected {
  readonly reasons: Set<string>;
  readonly trace: string[];
}

const MAX_BYTES = 512 * 1024;
const MAX_DEPTH = 6;
const MAX_REASONS = 50;

const TRACE_KEY = /^(stack|trace|stack_?trace|traceback|backtrace)$/i;
const LIST_KEY = /^((field|validation|non_field)?_?errors?|messages?|details?|violations|issues|reasons|constraints)$/i;
const REASON_KEY =
  /^((error|default|user|localized)?_?(message|msg|description)|err|error|details?|title|reason|cause|exception|(error)?_?code)$/i;
const OCCASION_KEY =
  /^(time(stamp)?|date|status(_?code)?|path|method|instance|type|info|host(name)?|input|(rejected|invalid)?_?value|object_?name|location|(request|trace|correlation|span|error|incident)?[_-]?id|ref(erence)?|\w*ur[il]|href)$/i;
/** Copies of the schema or the request that validators attach to each complaint. */
const BULK_KEY = /^(codes|arguments|ctx|input|rejected_?value|_links|request|headers)$/i;
const FIELD_KEYS = ['field', 'fieldName', 'loc', 'param', 'parameter', 'property', 'propertyPath', 'instancePath'];
/** These name a field in one complaint of a list, but the request or the error's class at the top. */
const ITEM_FIELD_KEYS = [...FIELD_KEYS, 'pointer', 'path', 'name'];
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'", nbsp: ' ' };

export function errorText(response: WireResponse): ErrorText {
  const { body } = response;
  const text = responseText(body.length > MAX_BYTES ? { ...response, body: body.subarray(0, MAX_BYTES) } : response);
  if (/^\s*</.test(text)) return { message: withoutMarkup(text), trace: '' };
  return jsonErrorText(text) ?? { message: text, trace: '' };
}

export function jsonErrorText(text: string): ErrorText | undefined {
  if (!/^\s*[[{"]/.test(text)) return undefined;
  let document: Json;
  try {
    document = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  const collected: Collected = { reasons: new Set(), trace: [] };
  collect(document, '', 0, collected);
  return { message: [...collected.reasons].join('\n'), trace: collected.trace.join('\n') };
}

function collect(value: Json, field: string, depth: number, into: Collected): void {
  if (depth > MAX_DEPTH || into.reasons.size >= MAX_REASONS) return;
  if (typeof value === 'string') {
    if (value !== '') into.reasons.add(field === '' ? value : `${field}: ${value}`);
  } else if (Array.isArray(value)) {
    for (const item of value) collect(item, field, depth + 1, into);
  } else if (isObject(value)) {
    collectObject(value, field, depth, into);
  }
}

function collectObject(object: JsonObject, outer: string, depth: number, into: Collected): void {
  const keys = Object.keys(object);
  const hasReason = keys.some((key) => REASON_KEY.test(key) && typeof object[key] === 'string');
  const fieldKey = hasReason ? (depth > 1 ? ITEM_FIELD_KEYS : FIELD_KEYS).find((key) => object[key]) : undefined;
  const field = fieldKey === undefined ? outer : partsOf(object[fieldKey]).join('.');
  for (const key of keys) {
    const value = object[key] ?? null;
    if (key === fieldKey || BULK_KEY.test(key)) continue;
    if (TRACE_KEY.test(key)) {
      into.trace.push(...partsOf(value).slice(0, 500));
    } else if (LIST_KEY.test(key) || (REASON_KEY.test(key) && !Array.isArray(value))) {
      collect(value, field, depth + 1, into);
    } else if (typeof value === 'object' || !OCCASION_KEY.test(key) || (depth > 0 && !hasReason)) {
      collect(value, field === '' ? key : `${field}.${key}`, depth + 1, into);
    }
  }
}

function partsOf(value: Json | undefined): string[] {
  return [value].flat().flatMap((part) => (typeof part === 'string' || typeof part === 'number' ? `${part}` : []));
}

function withoutMarkup(markup: string): string {
  return markup
    .replace(/<(style|script|timestamp|path)\b[^]*?(<\/\1>|$)/gi, '')
    .replace(/<\/?(?:a|b|i|u|em|strong|span|code)\b[^<>]*>/gi, ' ')
    .replace(/<[!?/a-z][^<>]*>/gi, '\n')
    .replace(/&(?:#(\d{1,6})|#x([\da-f]{1,5})|([a-z]+));/gi, (entity, decimal?: string, hex?: string, name?: string) =>
      name === undefined ? String.fromCodePoint(Number(decimal ?? `0x${hex}`)) : (ENTITIES[name] ?? entity),
    )
    .replace(/\n\s*/g, '\n');
}
