import type { Schema } from './schema.ts';

const INTEGER_TEXT = /^-?\d+$/;
const NUMBER_TEXT = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;

/**
 * Gives the declared types to fields that arrived as text. What does not spell its type, and a scalar given twice,
 * is left for the validator to refuse.
 */
export function typedFields(
  properties: Record<string, Schema> | undefined,
  valuesOf: (name: string) => unknown[],
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(properties ?? {})) {
    const values = valuesOf(name).map((value) => typed(value, schema.items ?? schema));
    if (values.length > 0) fields[name] = schema.type === 'array' || values.length > 1 ? values : values[0];
  }
  return fields;
}

function typed(value: unknown, { type }: Schema): unknown {
  if (typeof value !== 'string') return value;
  if (type === 'integer' && INTEGER_TEXT.test(value)) return Number(value);
  if (type === 'number' && NUMBER_TEXT.test(value)) return Number(value);
  if (type === 'boolean' && (value === 'true' || value === 'false')) return value === 'true';
  return value;
}
