import type { JsonType, Schema } from '../api/schema.ts';

/** What a schema's values can look like, taken over all its variants. Text on the wire does not say which it is. */
export interface Shape {
  /** Empty means any type. */
  readonly types: ReadonlySet<JsonType>;
  readonly properties: ReadonlyMap<string, Schema>;
  readonly items?: Schema;
}

const UNKNOWN: Shape = { types: new Set(), properties: new Map() };
const shapes = new WeakMap<Schema, Shape>();

export function shapeOf(schema: Schema | undefined): Shape {
  if (schema === undefined) return UNKNOWN;
  let shape = shapes.get(schema);
  if (shape === undefined) {
    // Set first, for a schema that is among its own variants.
    shapes.set(schema, UNKNOWN);
    const variants = schema.variants.map(shapeOf);
    shape = {
      types: new Set(schema.types.length > 0 ? schema.types : variants.flatMap(({ types }) => [...types])),
      properties: new Map([...variants.flatMap(({ properties }) => [...properties]), ...schema.properties]),
      items: schema.items ?? variants.find(({ items }) => items)?.items,
    };
    shapes.set(schema, shape);
  }
  return shape;
}

export function propertySchema(schema: Schema | undefined, name: string): Schema | undefined {
  return (
    shapeOf(schema).properties.get(name) ??
    schema?.patternProperties.find(([pattern]) => pattern.test(name))?.[1] ??
    schema?.additionalProperties
  );
}

export function itemSchema(schema: Schema | undefined, index: number): Schema | undefined {
  return schema?.prefixItems[index] ?? shapeOf(schema).items;
}

/** Null is not counted. */
export function hasSeveralTypes(schema: Schema | undefined): boolean {
  const { types } = shapeOf(schema);
  return types.size > (types.has('null') ? 2 : 1);
}
