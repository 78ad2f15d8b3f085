import { type Json, stringifyJson } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { attempt } from './attempt.ts';
import type { Generate } from './walk.ts';

export function arrayGenerator(schema: Schema): Generate {
  const { prefixItems, contains, uniqueItems, minItems = 0, maxItems = Infinity } = schema;
  const schemaAt = (index: number): Schema | undefined => prefixItems[index] ?? schema.items;

  return (walk, name, optional) => {
    const more = walk.random.chance(optional) ? walk.random.integer(1, 2) : 0;
    const count = Math.min(maxItems, Math.max(1, minItems, prefixItems.length + (contains ? 1 : 0)) + more);
    const items: Json[] = [];
    const seen = new Set<string>();

    const draw = (own: Schema | undefined, also?: Schema): Json | undefined =>
      attempt(uniqueItems || also ? 60 + 8 * items.length : 1, (index) => {
        // Items that came out alike may differ in their optional parts.
        const item = walk.child(also && index % 2 === 0 ? also : own, name, index < 2 ? optional : 0.5);
        if (item === undefined || (uniqueItems && seen.has(stringifyJson(item)))) return undefined;
        return also && [own, also].some((one) => one?.validate(item, 'request').length) ? undefined : item;
      });

    let lacking = contains;
    while (items.length < count) {
      const contained = lacking && draw(schemaAt(items.length), lacking);
      if (contained !== undefined) lacking = undefined;
      const item = contained === undefined ? draw(schemaAt(items.length)) : contained;
      if (item === undefined) break;
      if (uniqueItems) seen.add(stringifyJson(item));
      items.push(item);
    }
    return items.length >= minItems && !lacking ? items : undefined;
  };
}
