import { readDataFile } from '../api/data-file.ts';
import { isObject, type Json } from '../api/json.ts';
import { UsageError } from '../api/usage-error.ts';

/** The values that a user wants tried. */
export interface Dictionary {
  /** Those for this operation first, then those for all. */
  valuesFor(operationId: string, inputName: string): readonly Json[];
}

const EVERY_OPERATION = '';

/** Reads `METHOD /path` → input name → values, and input name → values for all operations. */
export async function readDictionary(path: string): Promise<Dictionary> {
  const document = await readDataFile(path, 'dictionary');
  const refuse = (problem: string): UsageError => new UsageError(`The dictionary ${path} ${problem}.`);
  if (!isObject(document)) throw refuse('must map operations or input names to values');

  const entries = new Map<string, Json[]>();
  const add = (operationId: string, name: string, values: Json): void => {
    const key = keyOf(operationId, name);
    entries.set(key, [...(entries.get(key) ?? []), ...(Array.isArray(values) ? values : [values])]);
  };
  for (const [key, entry] of Object.entries(document)) {
    const [, method, route] = /^\s*([a-z]+)\s+(\/.*?)\s*$/i.exec(key) ?? [];
    if (route === undefined) {
      if (isObject(entry))
        throw refuse(`has the key "${key}", which must be like "GET /users" or hold a list of values`);
      add(EVERY_OPERATION, key, entry);
    } else {
      if (!isObject(entry)) throw refuse(`must map input names to values under "${key}"`);
      for (const [name, values] of Object.entries(entry)) add(`${method} ${route}`, name, values);
    }
  }
  return {
    valuesFor: (operationId, inputName) =>
      [operationId, EVERY_OPERATION].flatMap((id) => entries.get(keyOf(id, inputName)) ?? []),
  };
}

function keyOf(operationId: string, inputName: string): string {
  return `${operationId}\n${inputName}`.toLowerCase();
}
