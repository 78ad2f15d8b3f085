import type { Json } from '../api/json.ts';
import type { JsonType, Schema } from '../api/schema.ts';
import { boundaryArrays, boundaryValues } from './boundary.ts';
import { isFile } from './file.ts';
import { typeOf } from './fits.ts';
import { type Format, formatOf } from './formats.ts';
import { isHole } from './hole.ts';
import { invalidValues, wrongTypes } from './invalid.ts';
import { MALFORMED, ODD_BOOLEANS, ODD_NUMBERS, ODD_STRINGS } from './odd-scalars.ts';
import type { OddValue } from './odd-value.ts';
import { oddVariations } from './odd-variations.ts';
import { perSchema } from './per-schema.ts';

/** Many schemas leave the format out, and then an accepted value shows it. */
const LOOKS: readonly (readonly [Format, RegExp])[] = [
  ['date-time', /^\d{4}-\d\d-\d\d[T ]\d/],
  ['date', /^\d{4}-\d\d-\d\d$/],
  ['uuid', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i],
  ['uri', /^https?:\/\//],
  ['email', /^[^\s@]*@[\w.-]+$/],
  ['ipv4', /^\d+(\.\d+){3}$/],
];

/** Harmless replacements for one input that tend to break servers. Some are valid and some are not. */
export function oddValues(schema: Schema | undefined, current: Json): readonly OddValue[] {
  if (isFile(current)) return [...oddVariations(current), { kind: 'null', value: null }];
  const format = formatOf(schema?.format) ?? formatShownBy(current);
  return (schema ? nearConstraints(schema) : []).concat(
    schema && Array.isArray(current) ? boundaryArrays(schema, current) : [],
    (format && MALFORMED[format]) ?? [],
    oddVariations(current),
    schema?.types.length ? ofSchemaTypes(schema) : ofTypes([typeShownBy(current)]),
  );
}

const nearConstraints = perSchema((schema): OddValue[] =>
  (schema.variants.length > 0 ? schema.variants : [schema]).flatMap((one) => [
    ...boundaryValues(one),
    ...invalidValues(one),
  ]),
);

const ofSchemaTypes = perSchema(({ types }) => ofTypes(types));

function ofTypes(types: readonly JsonType[]): OddValue[] {
  return wrongTypes(types).concat(
    types.includes('string') ? ODD_STRINGS : [],
    types.includes('integer') || types.includes('number') ? ODD_NUMBERS : [],
    types.includes('boolean') ? ODD_BOOLEANS : [],
  );
}

function typeShownBy(current: Json): JsonType {
  if (!isHole(current)) return typeOf(current);
  return (current.$hole === 'fresh' ? current.alphabet === 'integer' : current.as === 'number') ? 'integer' : 'string';
}

function formatShownBy(current: Json): Format | undefined {
  const fresh = isHole(current) && current.$hole === 'fresh' ? current : undefined;
  if (fresh?.alphabet === 'uuid') return 'uuid';
  const text = fresh ? fresh.prefix + fresh.suffix : current;
  return typeof text === 'string' ? LOOKS.find(([, look]) => look.test(text))?.[0] : undefined;
}
