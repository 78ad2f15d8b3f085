import { isObject, type Json, type Scalar } from '../api/json.ts';
import { nounsOf } from '../api/words.ts';
import { isSecretName } from '../http/secrets.ts';
import type { Random } from '../values/random.ts';

const MOST_NAMES = 5000;
const MOST_VALUES = 24;
const MOST_PER_BODY = 300;
const LONGEST_VALUE = 200;

/** Values that the API has shown or accepted, by the name that they had. Shared by all scenarios, as literals. */
export class Pools {
  readonly #byName = new Map<string, Scalar[]>();
  readonly #byKey = new Map<string, Scalar[]>();

  valuesFor(name: string): readonly Scalar[] {
    return this.#poolFor(name) ?? [];
  }

  harvest(body: Json | undefined, random: Random): void {
    let room = MOST_PER_BODY;
    const visit = (value: Json | undefined, key: string): void => {
      if (room-- <= 0 || value === undefined || value === null || value === '' || typeof value === 'boolean') return;
      if (Array.isArray(value)) {
        for (let count = Math.min(value.length, 3); count > 0; count--) visit(random.pick(value), key);
      } else if (isObject(value)) {
        for (const name of Object.keys(value)) if (!isSecretName(name)) visit(value[name], name);
      } else if (typeof value !== 'string' || value.length <= LONGEST_VALUE) {
        const pool = this.#poolFor(key);
        if (pool) keep(pool, value, MOST_VALUES, random);
      }
    };
    visit(body, '');
  }

  #poolFor(key: string): Scalar[] | undefined {
    if (this.#byKey.has(key) || this.#byKey.size >= MOST_NAMES) return this.#byKey.get(key);
    const name = nounsOf(key).join('');
    const pool = this.#byName.get(name) ?? [];
    this.#byName.set(name, pool);
    this.#byKey.set(key, pool);
    return pool;
  }
}

/** Adds to a bounded list, in place of a random older item once it is full. */
export function keep<T>(items: T[], item: T, most: number, random: Random): void {
  if (items.includes(item)) return;
  items[items.length < most ? items.length : random.integer(0, most - 1)] = item;
}
