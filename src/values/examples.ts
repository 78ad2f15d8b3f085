import { isObject, type Json } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { coerced } from './coerced.ts';
import { formatOf } from './formats.ts';
import { perSchema } from './per-schema.ts';
import { namesRealHost, withReservedHosts } from './reserved-hosts.ts';

/** The schema's examples, made fit to send: of its type, without read-only properties, and naming no real host. */
export const examplesOf = perSchema((schema): readonly Json[] =>
  // The example of a file is only a placeholder.
  schema.format === 'binary' ? [] : schema.examples.map((example) => sendable(schema, example, '')),
);

function sendable(schema: Schema | undefined, example: Json, name: string): Json {
  const value = schema ? coerced(schema, example) : example;
  if (schema?.enum?.includes(value)) return value;
  if (typeof value === 'string') return sendableText(value, schema?.format, name);
  if (Array.isArray(value)) {
    return value.map((item, index) => sendable(schema?.prefixItems[index] ?? schema?.items, item, name));
  }
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key]) => !schema?.properties.get(key)?.readOnly || schema.required.has(key))
      .map(([key, child]) => [key, sendable(schema?.properties.get(key) ?? schema?.additionalProperties, child, key)]),
  );
}

function sendableText(example: string, declaredFormat: string | undefined, name: string): string {
  const text = withReservedHosts(example);
  const format = formatOf(declaredFormat, name);
  if (format === 'ipv6' && !/^2001:db8:/i.test(text)) return '2001:db8::1';
  return namesRealHost(text, format) ? 'example.com' : text;
}
