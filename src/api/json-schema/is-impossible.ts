import { isObject } from '../json.ts';
import type { JsonType, Schema } from '../schema.ts';
import { isNullable, mergeTypes } from './merge-values.ts';
import type { Part } from './read-part.ts';

/** Whether the keywords plainly rule out every value. It does not look for subtle contradictions. */
export function isImpossible(schema: Schema, parts: readonly Part[]): boolean {
  if (parts.some(rejectsAll)) return true;
  if (schema.enum?.length === 0) return true;
  if (isNullable(parts)) return false;
  if (schema.variants.length > 0) return schema.variants.every((variant) => variant.impossible);
  const declared = mergeTypes(parts);
  const types = declared ?? schema.types;
  return (declared !== undefined || types.length > 0) && types.every((type) => rulesOut(schema, type));
}

function rejectsAll({ never, children }: Part): boolean {
  const negated = children.not?.json;
  return never || negated === true || (isObject(negated) && Object.keys(negated).length === 0);
}

function rulesOut(schema: Schema, type: JsonType): boolean {
  switch (type) {
    case 'integer':
    case 'number':
      return hasEmptyRange(schema, type);
    case 'string':
      return (schema.minLength ?? 0) > (schema.maxLength ?? Infinity);
    case 'array':
      return (schema.minItems ?? 0) > mostItems(schema);
    case 'object':
      return (
        (schema.minProperties ?? 0) > (schema.maxProperties ?? Infinity) ||
        [...schema.required].some((name) => cannotBeGiven(schema.properties.get(name)))
      );
    default:
      return false;
  }
}

function hasEmptyRange({ minimum, maximum }: Schema, type: JsonType): boolean {
  if (!minimum || !maximum) return false;
  if (minimum.value > maximum.value) return true;
  if (minimum.value >= maximum.value && (minimum.exclusive || maximum.exclusive)) return true;
  if (type === 'number' || typeof minimum.value === 'bigint' || typeof maximum.value === 'bigint') return false;
  const least = minimum.exclusive ? Math.floor(minimum.value) + 1 : Math.ceil(minimum.value);
  return maximum.exclusive ? least >= maximum.value : least > maximum.value;
}

function mostItems({ minItems, maxItems = Infinity, items, prefixItems, uniqueItems }: Schema): number {
  if (!minItems || !items) return maxItems;
  if (items.impossible) return Math.min(maxItems, prefixItems.length);
  if (!uniqueItems || !items.enum || items.types.includes('null')) return maxItems;
  return Math.min(maxItems, prefixItems.length + items.enum.length);
}

function cannotBeGiven(property: Schema | undefined): boolean {
  return property !== undefined && !property.readOnly && !property.writeOnly && property.impossible;
}
