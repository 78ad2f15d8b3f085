import type { Json } from '../json.ts';
import type { Schema } from '../schema.ts';
import { Parts } from './parts.ts';
import { References } from './references.ts';
import { SchemaGraph } from './schema-graph.ts';

/** A stand-alone JSON Schema 2020-12, whose references point within it. Its flaws are repaired silently. */
export function schemaFrom(json: Json): Schema {
  const ignore = (): void => {};
  return new SchemaGraph(new Parts(new References(json, ignore), ignore, true)).at([{ json, where: '#' }]);
}
