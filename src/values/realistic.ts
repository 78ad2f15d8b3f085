import type { Json } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { attempt } from './attempt.ts';
import { coerced } from './coerced.ts';
import { describedValues } from './described.ts';
import { allowsType, fitsWithFormat } from './fits.ts';
import { FORMATS, formatOf } from './formats.ts';
import { perInput } from './per-schema.ts';
import { Random } from './random.ts';
import type { Draw } from './topics/topic.ts';
import { topicsIn } from './topics/topics-in.ts';

export interface Source {
  readonly label: string;
  readonly generate: (random: Random) => Json;
}

const MAX_SOURCES = 10;
const MAX_DESCRIPTION = 2000;
const DRAWS = 6;
/** Standards and encodings, which say more about an input than its name does. */
const STANDARD =
  /\b(base ?64|iso[ -]?(8601|3166|4217|639)|rfc ?3339|bcp ?47|e\.164|alpha-[23]|uuid|epoch|unix|cron|cidr|jwt|sha-?256|md5|hexadecimal|semver)\b/gi;

/** What a person would type into a scalar input, likeliest first. Every value fits the schema. */
export const realisticSources = perInput((schema: Schema, name: string): readonly Source[] => {
  const sources = new Map<string, Source>();
  const found = schema.variants.length > 0 ? schema.variants.flatMap((one) => realisticSources(one, name)) : [];
  for (const source of found) sources.set(source.label, source);
  const isTyped = allowsType(schema, 'string') || allowsType(schema, 'integer');
  if (schema.variants.length > 0 || schema.enum || schema.format === 'binary' || !isTyped) return [...sources.values()];

  const probe = new Random(0);
  for (const [label, draw] of candidatesFor(schema, name).flatMap((topic) => Object.entries(topic))) {
    if (sources.size === MAX_SOURCES) break;
    const generate = sources.has(label) ? undefined : fitted(schema, draw, probe);
    if (generate) sources.set(label, { label, generate });
  }
  return [...sources.values()];
});

function candidatesFor(schema: Schema, name: string): Readonly<Record<string, Draw>>[] {
  const description = schema.description?.slice(0, MAX_DESCRIPTION) ?? '';
  const format = allowsType(schema, 'string') ? formatOf(schema.format) : undefined;
  const standards = (description.match(STANDARD) ?? []).flatMap((text) => topicsIn(text.replace(/\W/g, '')));
  const named = topicsIn(name);
  // An image in base64 is better than any text in base64.
  const images = named.filter((topic) => 'base64-png' in topic);
  // Descriptions open with what the input is: "The city in which…".
  const opening = /^(?:[^\s.,]+ ?){1,5}/.exec(description)?.[0].split(/ (?:of|for|to|in|that|which) /)[0] ?? '';
  return [
    describedValues(description),
    ...images,
    ...standards,
    ...named.slice(0, 1),
    ...(format ? [{ [format]: FORMATS[format] }, ...topicsIn(format)] : []),
    ...named.slice(1),
    ...topicsIn(opening).slice(0, 1),
  ];
}

/** Keeps a generator to the values that fit; undefined when a few draws give none. */
function fitted(schema: Schema, draw: Draw, probe: Random): Draw | undefined {
  const fitting = (random: Random): Json | undefined =>
    attempt(DRAWS, () => {
      const value = coerced(schema, draw(random));
      return typeof value !== 'object' && fitsWithFormat(schema, value) ? value : undefined;
    });
  const known = fitting(probe);
  return known === undefined ? undefined : (random) => fitting(random) ?? known;
}
