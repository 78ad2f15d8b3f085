import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { refuse } from './refusal.ts';
import type { Schema } from './schema.ts';

// Ajv keeps what it has compiled by the schema object, so each schema is compiled once, on first use.
const ajv = new Ajv({ keywords: ['example', 'xml'], useDefaults: true, validateSchema: false });
formats.default(ajv);

/** Refuses a value that breaks its schema, and fills in the defaults of one that does not. */
export function validate(place: string, schema: Schema, value: unknown): void {
  const isValid = ajv.compile(schema);
  if (isValid(value)) return;
  refuse(400, ajv.errorsText(isValid.errors, { dataVar: place }));
}
