import type { Json } from '../json.ts';
import type { Direction, Schema, Violation } from '../schema.ts';
import type { Parts } from './parts.ts';
import type { Place } from './place.ts';
import type { Choice } from './read-children.ts';
import type { Part } from './read-part.ts';

/** One call of `validate`. */
export interface Validation {
  readonly direction: Direction;
  /** What each choice said of each object. Without it, nested choices take time exponential in the value's depth. */
  verdicts?: Map<Check, Map<Json, readonly Violation[]>>;
}

/** Gives violations whose `at` starts from the value that it was given. */
export type Check<T extends Json = Json> = (value: T, validation: Validation) => readonly Violation[];

/** A schema as its neighbours in the graph see it. */
export interface Node extends Schema {
  readonly check: Check;
  readonly items?: Node;
  readonly prefixItems: readonly Node[];
  readonly properties: ReadonlyMap<string, Node>;
  readonly additionalProperties?: Node;
  readonly patternProperties: readonly (readonly [RegExp, Node])[];
  readonly propertyNames?: Node;
}

/** What a node is made of. */
export interface Makeup {
  readonly where: string;
  readonly name?: string;
  readonly parts: readonly Part[];
  /** The choices among the parts for which no branch is taken yet. */
  readonly choices: readonly Choice[];
  /** Set when other choices, whose branches may declare more properties, are judged apart. */
  readonly partial?: boolean;
}

export interface Graph {
  readonly parts: Parts;
  /** The one node for a value that must fit the schemas at all of these places. */
  at(places: readonly Place[]): Node;
  build(makeup: Makeup): Node;
}
