import { isObject, type Json, type JsonObject, setProperty } from '../../api/json.ts';
import { childPointer } from '../../api/pointer.ts';
import type { Schema, Violation } from '../../api/schema.ts';
import { allowsType } from '../../values/fits.ts';
import { itemSchema, propertySchema, shapeOf } from '../schema-shape.ts';
import { breaksFormatForAll, coercedScalar, isUncertainText } from './coercions.ts';

/** Variants within variants multiply, so past this much work the rest is simply uncertain. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 64;

export function isWithin(pointer: string, parent: string): boolean {
  return pointer.startsWith(parent) && (pointer.length === parent.length || pointer[parent.length] === '/');
}

/** Outside JSON, an empty list or object leaves no trace in a request. */
export function mayHaveVanished(schema: Schema): boolean {
  const { types } = shapeOf(schema);
  const empty = types.has('array') ? [] : {};
  return (types.has('array') || types.has('object')) && schema.validate(empty, 'request').length === 0;
}

/** The violations that remain when a value is read as the most forgiving server would read it. */
export function lenientViolations(value: Json, schema: Schema, isJson: boolean): Violation[] {
  return new LenientReading(isJson, { steps: MAX_STEPS }).judge(value, schema, 0).violations;
}

class LenientReading {
  readonly #isJson: boolean;
  readonly #budget: { steps: number };
  /** Places at and under which nothing counts. */
  readonly #excused: string[] = [];
  /** Places at which `format` does not count. */
  readonly #laxFormats = new Set<string>();

  constructor(isJson: boolean, budget: { steps: number }) {
    this.#isJson = isJson;
    this.#budget = budget;
  }

  judge(value: Json, schema: Schema, depth: number): { read: Json; violations: Violation[] } {
    const read = this.#read(value, schema, '', depth);
    const counts = ({ keyword, at }: Violation): boolean =>
      !this.#excused.some((place) => isWithin(at, place)) && !(keyword === 'format' && this.#laxFormats.has(at));
    return { read, violations: schema.validate(read, 'request').filter(counts) };
  }

  #read(value: Json, schema: Schema | undefined, at: string, depth: number): Json {
    if (schema === undefined || value === null) return value;
    if (--this.#budget.steps < 0 || depth > MAX_DEPTH) return this.#excuse(value, at);
    if (schema.variants.length > 0) return this.#readVariants(value, schema, at, depth + 1);
    if (typeof value === 'string' && isUncertainText(value, schema)) return this.#excuse(value, at);

    if (Array.isArray(value)) {
      if (allowsType(schema, 'array')) {
        return value.map((item, index) => this.#read(item, itemSchema(schema, index), `${at}/${index}`, depth + 1));
      }
      return value.length === 1 ? this.#read(value[0] ?? null, schema, at, depth + 1) : value;
    }
    if (isObject(value) && allowsType(schema, 'object')) return this.#readObject(value, schema, at, depth + 1);
    if (schema.types.includes('array') && schema.types.every((type) => type === 'array' || type === 'null')) {
      return this.#read([value], schema, at, depth + 1);
    }
    if (isObject(value)) return value;
    const scalar = coercedScalar(value, schema);
    if (!breaksFormatForAll(scalar, schema.format)) this.#laxFormats.add(at);
    return scalar;
  }

  #readObject(value: JsonObject, schema: Schema, at: string, depth: number): Json {
    const read: JsonObject = {};
    for (const [name, child] of Object.entries(value)) {
      const property = propertySchema(schema, name);
      const place = childPointer(at, name);
      const unknown = property?.impossible && !schema.properties.has(name);
      if (property?.readOnly) this.#excused.push(place);
      if (unknown || (child === null && !schema.required.has(name))) continue;
      setProperty(read, name, this.#read(child, property, place, depth));
    }
    for (const name of schema.required) {
      if (Object.hasOwn(value, name)) continue;
      const property = schema.properties.get(name);
      const inOtherCase = Object.keys(value).some((key) => key.toLowerCase() === name.toLowerCase());
      if (inOtherCase || (!this.#isJson && property && mayHaveVanished(property))) {
        this.#excused.push(childPointer(at, name));
      }
    }
    return read;
  }

  /** Servers try the variants in turn, so one that fits is enough, even if others fit too. */
  #readVariants(value: Json, schema: Schema, at: string, depth: number): Json {
    let closest: { reading: LenientReading; read: Json; flaws: number } | undefined;
    for (const variant of schema.variants) {
      const reading = new LenientReading(this.#isJson, this.#budget);
      const { read, violations } = reading.judge(value, variant, depth);
      if (violations.length === 0) return this.#excuse(read, at);
      if (violations.length < (closest?.flaws ?? Infinity)) closest = { reading, read, flaws: violations.length };
    }
    if (closest === undefined) return value;
    for (const place of closest.reading.#excused) this.#excused.push(at + place);
    for (const place of closest.reading.#laxFormats) this.#laxFormats.add(at + place);
    return closest.read;
  }

  #excuse(value: Json, at: string): Json {
    this.#excused.push(at);
    return value;
  }
}
