import type { Json } from './json.ts';

export type JsonType = 'null' | 'boolean' | 'integer' | 'number' | 'string' | 'array' | 'object';

/** `readOnly` properties are not required of a request, nor `writeOnly` ones of a response. */
export type Direction = 'request' | 'response';

export interface Bound {
  readonly value: number | bigint;
  readonly exclusive: boolean;
}

export interface XmlHints {
  readonly name?: string;
  readonly namespace?: string;
  readonly prefix?: string;
  readonly attribute?: boolean;
  readonly wrapped?: boolean;
}

export interface Violation {
  /** The JSON Schema keyword that the value breaks. */
  readonly keyword: string;
  /** A pointer into the value. For `required`, it points at the missing property. */
  readonly at: string;
  /** The place in the document of the schema that holds the keyword, the same for all that refer to it. */
  readonly where: string;
  /** Reads after the value's name: "must be integer". */
  readonly message: string;
  /** The offending value; undefined when it is missing. */
  readonly value: Json | undefined;
}

/**
 * One JSON Schema, whatever its dialect, with references followed and `allOf` merged. Children are built on first
 * use and each place has one object, so the graph may be cyclic and a schema can key a WeakMap.
 */
export interface Schema {
  /** Its place in the document, such as `#/components/schemas/User`. */
  readonly where: string;
  /** The name under which the document defines it. */
  readonly name?: string;
  /** Declared, or else implied by other keywords; includes `null` when nullable. Empty means any type. */
  readonly types: readonly JsonType[];
  /** True when no value fits: `false`, an empty enum, or parts that contradict each other. */
  readonly impossible: boolean;
  /** The branches of `oneOf` and `anyOf`, each merged with this schema's own keywords and discriminator value. */
  readonly variants: readonly Schema[];
  /** From `enum` or `const`. */
  readonly enum?: readonly Json[];
  /** Examples and the default, unchecked: they may break the schema. */
  readonly examples: readonly Json[];
  readonly description?: string;
  /** `binary` also for Swagger's `type: file` and for `contentMediaType`; `byte` also for base64 `contentEncoding`. */
  readonly format?: string;
  readonly readOnly: boolean;
  readonly writeOnly: boolean;
  readonly xml?: XmlHints;

  readonly minimum?: Bound;
  readonly maximum?: Bound;
  readonly multipleOf?: number;

  readonly minLength?: number;
  readonly maxLength?: number;
  /** Translated to a JavaScript expression; absent when it has no translation. */
  readonly pattern?: RegExp;

  readonly items?: Schema;
  readonly prefixItems: readonly Schema[];
  readonly contains?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems: boolean;

  /** Includes a schema for each required name that the document gives no property. */
  readonly properties: ReadonlyMap<string, Schema>;
  readonly required: ReadonlySet<string>;
  /** Undefined when any other property is allowed; `impossible` when the object is closed. */
  readonly additionalProperties?: Schema;
  readonly patternProperties: readonly (readonly [RegExp, Schema])[];
  readonly propertyNames?: Schema;
  readonly dependentRequired: ReadonlyMap<string, readonly string[]>;
  readonly minProperties?: number;
  readonly maxProperties?: number;

  /** Every way in which the value breaks the whole schema, `not` and `if` included. Compiled on first use. */
  validate(value: Json, direction: Direction): readonly Violation[];
}
