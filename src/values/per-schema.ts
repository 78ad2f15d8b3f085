import type { Schema } from '../api/schema.ts';

/** Runs `compile` once for each schema, on first use. */
export function perSchema<T>(compile: (schema: Schema) => T): (schema: Schema) => T {
  const compiled = new WeakMap<Schema, T>();
  return (schema) => {
    const known = compiled.get(schema);
    if (known !== undefined || compiled.has(schema)) return known as T;
    const result = compile(schema);
    compiled.set(schema, result);
    return result;
  };
}

// The keys of a map are names too, and there is no end to those.
const MAX_NAMES = 256;

/** Runs `compile` once for each schema and each name that an input of that schema has. */
export function perInput<T>(compile: (schema: Schema, name: string) => T): (schema: Schema, name: string) => T {
  const namesOf = perSchema(() => new Map<string, T>());
  return (schema, name) => {
    const compiled = namesOf(schema);
    if (!compiled.has(name)) {
      if (compiled.size >= MAX_NAMES) compiled.clear();
      compiled.set(name, compile(schema, name));
    }
    return compiled.get(name) as T;
  };
}
