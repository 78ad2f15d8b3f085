import { isObject, type Json, type JsonObject } from '../json.ts';

/** A reference, and the member that holds it. */
export interface Mention {
  readonly holder: JsonObject;
  readonly key: string;
  readonly reference: string;
}

/** Their values are data, in which a `$ref` means nothing. */
const DATA_KEYS = new Set(['example', 'x-example', 'default', 'enum', 'const', 'value', 'dataValue']);
/** Their keys are names that the author chose, which may be those of keywords. */
const NAMING_KEYS =
  /^(properties|responses|schemas|definitions|\$defs|parameters|headers|examples|requestBodies|links)$/;

/** A file with none of these at its top is a collection of named things. */
const TOP_KEYWORDS = /^(paths|components|definitions|\$defs|type|properties|(all|one|any)Of|schema|responses|headers)$/;

/** The references of one file, but for those to an `$id` that the file declares itself. */
export function mentionsIn(json: Json): Mention[] {
  const mentions: Mention[] = [];
  const ids = new Set<Json | undefined>();
  const pending: [Json, boolean][] = [
    [json, isObject(json) && !Object.keys(json).some((key) => TOP_KEYWORDS.test(key))],
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [holder, holdsNames] = next;
    if (Array.isArray(holder)) for (const item of holder) pending.push([item, false]);
    if (!isObject(holder)) continue;
    ids.add(holder.$id);
    for (const key in holder) {
      const value = holder[key] ?? null;
      if (typeof value === 'string' && (key === '$ref' || key === 'operationRef')) {
        mentions.push({ holder, key, reference: value });
      }
      if (typeof value !== 'object') continue;
      if (holdsNames) pending.push([value, false]);
      else if (key === 'discriminator' && isObject(value) && isObject(value.mapping))
        mentions.push(...mapped(value.mapping));
      else if (!isData(key, value)) pending.push([value, NAMING_KEYS.test(key)]);
    }
  }
  return mentions.filter(({ reference }) => !ids.has(reference.split('#')[0]));
}

function isData(key: string, value: Json): boolean {
  return DATA_KEYS.has(key) || (key === 'examples' && Array.isArray(value));
}

/** A discriminator maps to references, or to bare names, which need no bundling. */
function mapped(holder: JsonObject): Mention[] {
  return Object.entries(holder).flatMap(([key, reference]) =>
    typeof reference === 'string' && /[#/]|\.(json|ya?ml)$/i.test(reference) ? [{ holder, key, reference }] : [],
  );
}
