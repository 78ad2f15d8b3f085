import { type JsonObject, setProperty } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { fits } from './fits.ts';
import { matchGenerator } from './pattern.ts';
import { digits, word } from './text.ts';
import { stringGenerator } from './valid-string.ts';
import type { Generate, Walk } from './walk.ts';

/** How many names a map may try beyond those that it needs. */
const SPARE_NAMES = 20;

export function objectGenerator(schema: Schema): Generate {
  const { properties, patternProperties, propertyNames, minProperties = 0, maxProperties = Infinity } = schema;
  const others = [...properties].filter(([name, { readOnly }]) => !readOnly && !schema.required.has(name));
  const isMap = properties.size === 0 && (schema.additionalProperties !== undefined || patternProperties.length > 0);
  const keyGenerators = patternProperties.map(([pattern]) => matchGenerator(pattern));

  const schemaOf = (name: string): Schema | undefined =>
    properties.get(name) ??
    patternProperties.find(([pattern]) => pattern.test(name))?.[1] ??
    schema.additionalProperties;

  const newName = ({ random }: Walk, index: number): string | undefined => {
    if (keyGenerators.length > 0 && index % 4 < 3) return random.pick(keyGenerators)?.(random);
    if (propertyNames?.enum) return random.pick(propertyNames.enum.filter((name) => typeof name === 'string'));
    if (propertyNames) return stringGenerator(propertyNames, '')(random);
    return word(random) + digits(random, index < 4 ? 0 : 4);
  };

  return (walk, _name, optional) => {
    const object: JsonObject = {};
    let size = 0;

    /** Adds a property with all that it needs beside it, or nothing. */
    const add = (first: string): boolean => {
      const names = new Set([first]);
      for (const name of names) for (const needed of schema.dependentRequired.get(name) ?? []) names.add(needed);
      const missing = [...names].filter((name) => !Object.hasOwn(object, name));
      if (size + missing.length > maxProperties) return false;
      if (propertyNames && !missing.every((name) => fits(propertyNames, name))) return false;
      const values = missing.map((name) => walk.child(schemaOf(name), name, optional));
      if (values.includes(undefined)) return false;
      missing.forEach((name, index) => setProperty(object, name, values[index] ?? null));
      size += missing.length;
      return true;
    };

    for (const name of schema.required) if (!add(name) && !properties.get(name)?.readOnly) return undefined;
    if (optional > 0) for (const [name] of others) if (walk.random.chance(optional)) add(name);
    if (size < minProperties) for (const [name] of walk.random.shuffled(others)) if (size < minProperties) add(name);

    const wanted = Math.max(minProperties, isMap && walk.random.chance(optional) ? walk.random.integer(1, 2) : 0);
    for (let index = 0; size < wanted && index < 2 * size + SPARE_NAMES; index++) {
      const name = newName(walk, index);
      if (name !== undefined && !properties.has(name)) add(name);
    }
    return size >= minProperties ? object : undefined;
  };
}
