import { createRequire } from 'node:module';
import type * as Yaml from 'js-yaml';
import { type Json, parseNumber } from '../json.ts';
import { UsageError } from '../usage-error.ts';

const MAX_DEPTH = 200;
/** How much aliases may add to a document, counting values and the characters of texts. */
const MAX_ALIASED_SIZE = 20_000_000;

/** Parses YAML 1.2 with merge keys into plain JSON. No message quotes the content. */
export function parseYaml(text: string, name: string): Json {
  const yaml = createRequire(import.meta.url)('js-yaml') as typeof Yaml;
  let documents: Json[];
  try {
    // With `json`, a repeated key overrides the earlier one, as it does in JSON.
    const options = { schema: jsonSchema(yaml), json: true, maxDepth: MAX_DEPTH, maxTotalMergeKeys: 1_000_000 };
    documents = (yaml.loadAll(text, options) as Json[]).filter((document) => document !== null);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const line = error.mark ? `line ${error.mark.line + 1}: ` : '';
    // A reason may end in the name of an alias or a tag, which is what an unquoted secret can look like.
    const cause = error.reason.replace(/\s*(["!]|: ).*/s, '');
    throw new UsageError(`${name} is not valid ${/^\s*[{[]/.test(text) ? 'JSON' : 'YAML'}: ${line}${cause}.`);
  }
  const [document] = documents;
  if (document === undefined) throw new UsageError(`${name} is empty.`);
  if (documents.length > 1) throw new UsageError(`${name} holds ${documents.length} YAML documents, not one.`);
  refuseAliasBomb(document, text.length + MAX_ALIASED_SIZE, name);
  return document;
}

/** The core schema, but with int64 intact, and with `.inf` and `.nan`, which JSON lacks, as text. */
function jsonSchema(yaml: typeof Yaml): Yaml.Schema {
  const { intCoreTag, floatCoreTag } = yaml;
  const integer: Yaml.ScalarTagDefinition = {
    ...intCoreTag,
    resolve: (source, ...rest) =>
      /^-?[1-9]\d{15,}$/.test(source) ? parseNumber(source) : intCoreTag.resolve(source, ...rest),
  };
  const float: Yaml.ScalarTagDefinition = {
    ...floatCoreTag,
    resolve: (source, ...rest) => (/inf|nan/i.test(source) ? yaml.NOT_RESOLVED : floatCoreTag.resolve(source, ...rest)),
  };
  return yaml.CORE_SCHEMA.withTags(yaml.mergeTag, integer, float);
}

/** Aliases share their value, so only a walk shows how large the document is when written out. */
function refuseAliasBomb(document: Json, maxSize: number, name: string): void {
  const sizes = new Map<object, number>();
  const sizeOf = (value: Json, depth: number): number => {
    if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length + 1 : 1;
    if (depth > MAX_DEPTH) throw new UsageError(`${name} has an alias that contains itself, or nests too deeply.`);
    const size =
      sizes.get(value) ?? Object.values(value).reduce<number>((sum, member) => sum + sizeOf(member, depth + 1), 1);
    if (size > maxSize) throw new UsageError(`${name} has aliases that expand to too much data.`);
    sizes.set(value, size);
    return size;
  };
  sizeOf(document, 0);
}
