import type { Json } from '../api/json.ts';
import type { JsonType, Schema } from '../api/schema.ts';
import { attempt } from './attempt.ts';
import { examplesOf } from './examples.ts';
import { allowsType, fits } from './fits.ts';
import { perSchema } from './per-schema.ts';
import type { Random } from './random.ts';
import { realisticSources } from './realistic.ts';
import { sampleFile } from './sample-files.ts';
import { word } from './text.ts';
import { arrayGenerator } from './valid-array.ts';
import { numberGenerator } from './valid-number.ts';
import { objectGenerator } from './valid-object.ts';
import { stringGenerator } from './valid-string.ts';
import type { Generate, Walk } from './walk.ts';

export interface ValueOptions {
  /** The input's name, which may tell what kind of text or file it holds. */
  readonly name?: string;
  /** The chance of each optional property. The default, 0, gives the smallest value. */
  readonly optional?: number;
}

const MAX_DEPTH = 40;
const MAX_VALUES = 20_000;
/** Once a value has this many parts, it gets no more optional ones. */
const MODEST_VALUES = 300;
const CHECKED_ATTEMPTS = 40;

/** A modest value that fits the schema, `not` and `if` aside; undefined when none is found. */
export function validValue(schema: Schema, random: Random, options: ValueOptions = {}): Json | undefined {
  return walkWith(random, () => undefined).child(schema, options.name ?? '', options.optional ?? 0);
}

/** A value that passed validation, made of examples and realistic values where they pass. Slow. */
export function checkedValue(schema: Schema, random: Random, options: ValueOptions = {}): Json | undefined {
  const { name = '', optional = 0 } = options;
  const lifelike = (part: Schema, partName: string): Json | undefined =>
    examplesOf(part).find((example) => isValid(part, example)) ?? realisticSources(part, partName)[0]?.generate(random);
  return attempt(CHECKED_ATTEMPTS, (index) => {
    const value =
      index === 0
        ? walkWith(random, lifelike).child(schema, name, optional)
        : validValue(schema, random, { name, optional: index < 4 ? optional : random.fraction() });
    return value !== undefined && isValid(schema, value) ? value : undefined;
  });
}

function isValid(schema: Schema, value: Json): boolean {
  return schema.validate(value, 'request').length === 0;
}

function walkWith(random: Random, preferred: (schema: Schema, name: string) => Json | undefined): Walk {
  const path: Schema[] = [];
  let values = 0;
  const walk: Walk = {
    random,
    child(schema, name, optional) {
      if (++values > MAX_VALUES) return undefined;
      if (!schema) return word(random);
      // A schema may hold itself once, in its smallest form. Below that, only null ends the cycle.
      const first = path.indexOf(schema);
      if (path.length >= MAX_DEPTH || (first !== path.lastIndexOf(schema) && schema.variants.length === 0)) {
        return schema.types.includes('null') && fits(schema, null) ? null : undefined;
      }
      path.push(schema);
      const chance = first >= 0 || values > MODEST_VALUES ? 0 : optional;
      const value = preferred(schema, name) ?? generatorOf(schema)(walk, name, chance);
      path.pop();
      return value;
    },
  };
  return walk;
}

const generatorOf = perSchema((schema): Generate => {
  if (schema.impossible) return () => undefined;
  if (schema.variants.length > 0) return variantGenerator(schema);
  const nothing = schema.types.includes('null') && fits(schema, null) ? null : undefined;
  if (schema.enum) {
    const members = schema.enum.filter((member) => member !== null && fits(schema, member));
    const otherwise = fits(schema, null) ? null : undefined;
    return ({ random }) => random.pick(members) ?? otherwise;
  }
  const types = schema.types.length > 0 ? schema.types : (['string'] as const);
  const generators = types.filter((type) => type !== 'null').map((type) => typeGenerator(schema, type));
  return (walk, name, optional) => {
    const start = generators.length > 1 ? walk.random.integer(0, generators.length - 1) : 0;
    const draw = (index: number): Json | undefined => generators.at(start - index)?.(walk, name, optional);
    return attempt(generators.length, draw) ?? nothing;
  };
});

function typeGenerator(schema: Schema, type: Exclude<JsonType, 'null'>): Generate {
  switch (type) {
    case 'boolean':
      return ({ random }) => random.chance(0.5);
    case 'integer':
    case 'number': {
      const generate = numberGenerator(schema, type === 'integer');
      return ({ random }) => generate(random);
    }
    case 'string':
      if (schema.format === 'binary') return ({ random }, name) => sampleFile(random, name);
      return ({ random }, name) => stringGenerator(schema, name)(random);
    case 'array':
      return arrayGenerator(schema);
    case 'object':
      return objectGenerator(schema);
  }
}

function variantGenerator(schema: Schema): Generate {
  const variants = schema.variants.filter((variant) => !variant.impossible);
  // A value may fit only one branch of a `oneOf`, and only validation can tell whether it fits a second.
  const mayOverlap = variants.some((one) =>
    variants.some((other) => one !== other && (!one.types.length || one.types.some((type) => allowsType(other, type)))),
  );
  return (walk, name, optional) => {
    const order = walk.random.shuffled(variants);
    let nothing: null | undefined;
    const value = attempt(order.length * (mayOverlap ? 4 : 1), (index) => {
      const drawn = walk.child(order[index % order.length], name, index < order.length ? optional : 0.5);
      if (drawn === undefined || (mayOverlap && !isValid(schema, drawn))) return undefined;
      if (drawn === null) nothing = null;
      return drawn ?? undefined;
    });
    return value ?? nothing;
  };
}
