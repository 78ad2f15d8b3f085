import { type Endpoint, mayCreateItem } from '../api/endpoints.ts';
import { type IdName, idNameOf } from '../api/id-names.ts';
import { isObject, type Json } from '../api/json.ts';
import { childPointer } from '../api/pointer.ts';
import { successSchema } from '../api/roles.ts';
import type { Schema } from '../api/schema.ts';
import { nounsOf } from '../api/words.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Reference } from '../values/hole.ts';

/** A scalar that an operation yields, and that another may take. */
export interface Output {
  readonly producer: Endpoint;
  readonly from: Reference['from'];
  /** With `*` for any index of an array. */
  readonly pointer: string;
  readonly name: IdName;
  /** What the object that holds it is called. */
  readonly nouns: readonly string[];
  /** It belongs to the thing that the operation is about, not to one nested in that. */
  readonly isMain: boolean;
  readonly isNumber: boolean;
}

/** An object on the way down, as far as naming its fields goes. */
interface Holder {
  readonly pointer: string;
  readonly nouns: readonly string[];
  readonly nesting: number;
}

const WRAPPER = /^(data|result|item|content|record|value|payload|entry|row|list|embedded|element|response|node|edge)$/;
const DEEPEST = 5;
const MOST_OUTPUTS = 120;

const idNames = new Map<string, IdName>();

/** Collects the outputs of one operation, from its schema and from what it really answers. */
export class OutputCollector {
  readonly #seen = new Set<string>();

  constructor(
    readonly producer: Endpoint,
    readonly onOutput: (output: Output) => void,
  ) {}

  fromSchemas(): void {
    const { operation, role, route } = this.producer;
    const response = successSchema(operation);
    if (response) this.#fromSchema('response', response, this.#top(''), '', 0);
    const body = operation.body?.contents[0]?.schema;
    if (body && role === 'create') this.#fromSchema('request', body, this.#top('/body'), '', DEEPEST - 1);
    for (const { name, schema } of mayCreateItem(this.producer)
      ? route.parameters.slice(route.stops.at(-1)?.start)
      : []) {
      this.#add('request', this.#top(childPointer('/path', name)), name, !schema.types.includes('string'));
    }
  }

  fromVisit(visit: Visit): void {
    if (visit.json !== undefined) this.#fromValue(visit.json, this.#top(''), '', 0);
    if (visit.exchange.response?.headers.location) this.#add('location', this.#top('/0'), 'id', false);
  }

  #top(pointer: string): Holder {
    return { pointer, nouns: this.producer.nouns, nesting: 0 };
  }

  #enter(holder: Holder, key: string, isOnlyWrapper: boolean): Holder {
    const nouns = nounsOf(key);
    const pointer = childPointer(holder.pointer, key);
    const isWrapper =
      nouns.every((noun) => WRAPPER.test(noun)) || (isOnlyWrapper && nouns.some((noun) => holder.nouns.includes(noun)));
    return isWrapper ? { ...holder, pointer } : { pointer, nouns, nesting: holder.nesting + 1 };
  }

  #fromSchema(from: Output['from'], schema: Schema, holder: Holder, key: string, depth: number): void {
    if (depth > DEEPEST || this.#seen.size >= MOST_OUTPUTS) return;
    const shown = schema.variants[0] ?? schema;
    if (shown.items)
      return this.#fromSchema(from, shown.items, { ...holder, pointer: `${holder.pointer}/*` }, key, depth + 1);
    if (isScalar(shown)) return this.#add(from, holder, key, !shown.types.includes('string'));
    if (holder.nesting > 1) return;
    const named = {
      ...holder,
      nouns: [
        ...holder.nouns,
        ...nounsOf(shown.name ?? '')
          .filter((noun) => noun !== 'dto')
          .slice(-1),
      ],
    };
    const nested: [string, Schema][] = [];
    for (const [name, property] of shown.properties) {
      if (isScalar(property))
        this.#add(
          from,
          { ...named, pointer: childPointer(named.pointer, name) },
          name,
          !property.types.includes('string'),
        );
      else if (!property.types.includes('boolean')) nested.push([name, property]);
    }
    for (const [name, property] of nested) {
      this.#fromSchema(from, property, this.#enter(named, name, !shown.properties.has('id')), name, depth + 1);
    }
  }

  #fromValue(value: Json | undefined, holder: Holder, key: string, depth: number): void {
    if (depth > DEEPEST || value === undefined || value === null || typeof value === 'boolean') return;
    if (Array.isArray(value))
      return this.#fromValue(value[0], { ...holder, pointer: `${holder.pointer}/*` }, key, depth + 1);
    if (!isObject(value)) return this.#add('response', holder, key, typeof value !== 'string');
    if (holder.nesting > 1) return;
    for (const [name, child] of Object.entries(value).slice(0, MOST_OUTPUTS)) {
      const inner =
        typeof child === 'object'
          ? this.#enter(holder, name, !('id' in value))
          : { ...holder, pointer: childPointer(holder.pointer, name) };
      this.#fromValue(child, inner, name, depth + 1);
    }
  }

  #add(from: Output['from'], { pointer, nouns, nesting }: Holder, key: string, isNumber: boolean): void {
    if (this.#seen.size >= 2 * MOST_OUTPUTS || /(url|uri|href|link|_at)$/i.test(key)) return;
    // A bare value, or one in a bare list, is the id of what the list is called.
    const label = key === '' || pointer.endsWith('*') ? 'id' : key;
    const name = idNames.get(label) ?? idNameOf(label);
    if (idNames.size < 10_000) idNames.set(label, name);
    if ((nesting > 0 && name.idWord === undefined) || this.#seen.has(from + pointer)) return;
    this.#seen.add(from + pointer);
    this.onOutput({ producer: this.producer, from, pointer, name, nouns, isMain: nesting === 0, isNumber });
  }
}

function isScalar({ types }: Schema): boolean {
  return types.some((type) => type === 'string' || type === 'integer' || type === 'number');
}
