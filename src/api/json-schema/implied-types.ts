import type { JsonType, Schema } from '../schema.ts';
import { typeOf } from './json-type.ts';

const NUMERIC_FORMATS = new Map<string, JsonType>([
  ['int32', 'integer'],
  ['int64', 'integer'],
  ['float', 'number'],
  ['double', 'number'],
]);

/** The types that the keywords of a schema suggest when it declares none. They guide generators, not validation. */
export function impliedTypes(schema: Schema): JsonType[] {
  if (schema.enum) return [...new Set(schema.enum.map(typeOf))];
  if (schema.variants.length > 0) {
    const possible = schema.variants.filter((variant) => !variant.impossible).map(({ types }) => types);
    return possible.some((types) => types.length === 0) ? [] : [...new Set(possible.flat())];
  }
  const { properties, patternProperties, additionalProperties, propertyNames, minProperties, maxProperties } = schema;
  if (properties.size > 0 || patternProperties.length > 0 || schema.dependentRequired.size > 0) return ['object'];
  if (anyOf(schema.items, schema.prefixItems[0], schema.contains, schema.minItems, schema.maxItems)) return ['array'];
  if (anyOf(additionalProperties, propertyNames, minProperties, maxProperties)) return ['object'];
  const numeric = NUMERIC_FORMATS.get(schema.format ?? '');
  if (numeric || anyOf(schema.minimum, schema.maximum, schema.multipleOf)) return [numeric ?? 'number'];
  return anyOf(schema.format, schema.pattern, schema.minLength, schema.maxLength) ? ['string'] : [];
}

function anyOf(...keywords: unknown[]): boolean {
  return keywords.some((keyword) => keyword !== undefined);
}
