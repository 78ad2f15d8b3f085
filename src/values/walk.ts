import type { Json } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import type { Random } from './random.ts';

/** What the generator of an array or object needs from the descent through a schema. */
export interface Walk {
  readonly random: Random;
  /** A valid value of a child, or undefined when there is none. No schema means that anything will do. */
  child(schema: Schema | undefined, name: string, optional: number): Json | undefined;
}

/** `optional` is the chance of each part that could be left out. */
export type Generate = (walk: Walk, name: string, optional: number) => Json | undefined;
