import type { Json } from '../json.ts';
import type { Bound, Direction, JsonType, Violation, XmlHints } from '../schema.ts';
import { compileCheck } from './compile-check.ts';
import { impliedTypes } from './implied-types.ts';
import { isImpossible } from './is-impossible.ts';
import { type MergedChildren, mergeChildren } from './merge-children.ts';
import { mergeEnums, mergeLimits, mergeTypes, withNull } from './merge-values.ts';
import type { Check, Graph, Makeup, Node } from './node.ts';
import { NONE } from './violations.ts';

/** Parts merged into one schema. Whatever needs a child waits for its first use, so cycles cost nothing. */
export class MergedSchema implements Node {
  readonly where: string;
  readonly name?: string;
  readonly enum?: readonly Json[];
  readonly examples: readonly Json[];
  readonly description?: string;
  readonly format?: string;
  readonly readOnly: boolean;
  readonly writeOnly: boolean;
  readonly xml?: XmlHints;
  readonly minimum?: Bound;
  readonly maximum?: Bound;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: RegExp;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems: boolean;
  readonly minProperties?: number;
  readonly maxProperties?: number;

  readonly #makeup: Makeup;
  readonly #graph: Graph;
  #types?: readonly JsonType[];
  #impossible?: boolean;
  #mergedChildren?: MergedChildren;
  #compiled?: Check;

  constructor(makeup: Makeup, graph: Graph) {
    const { parts } = makeup;
    const limits = mergeLimits(parts);
    this.#makeup = makeup;
    this.#graph = graph;
    this.where = makeup.where;
    this.name = makeup.name;
    this.enum = mergeEnums(parts);
    this.examples = parts.flatMap((part) => part.examples);
    this.description = parts.find((part) => part.description)?.description;
    this.format = parts.find((part) => part.typing.format)?.typing.format;
    this.readOnly = parts.some((part) => part.readOnly);
    this.writeOnly = parts.some((part) => part.writeOnly);
    this.xml = parts.find((part) => part.xml)?.xml;
    this.minimum = limits.minimum;
    this.maximum = limits.maximum;
    this.multipleOf = limits.multipleOf;
    this.minLength = limits.minLength;
    this.maxLength = limits.maxLength;
    this.pattern = limits.pattern;
    this.minItems = limits.minItems;
    this.maxItems = limits.maxItems;
    this.uniqueItems = limits.uniqueItems;
    this.minProperties = limits.minProperties;
    this.maxProperties = limits.maxProperties;
  }

  readonly check: Check = (value, validation) => {
    this.#compiled ??= compileCheck(this, this.#makeup, this.#graph);
    return this.#compiled(value, validation);
  };

  validate(value: Json, direction: Direction): readonly Violation[] {
    try {
      return this.check(value, { direction });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#graph.parts.report(
        this.where,
        'The schema, or a value for it, nests too deeply to check; the value is accepted.',
      );
      return NONE;
    }
  }

  get types(): readonly JsonType[] {
    if (this.#types) return this.#types;
    // The answer for a cycle that comes back here.
    this.#types = [];
    const types = mergeTypes(this.#makeup.parts) ?? impliedTypes(this);
    if (types.length > 0) this.#types = withNull(types, this.#makeup.parts);
    return this.#types;
  }

  get impossible(): boolean {
    if (this.#impossible !== undefined) return this.#impossible;
    // The answer for a cycle that comes back here.
    this.#impossible = false;
    this.#impossible = isImpossible(this, this.#makeup.parts);
    return this.#impossible;
  }

  get #children(): MergedChildren {
    this.#mergedChildren ??= mergeChildren(this.#makeup, this.#graph);
    return this.#mergedChildren;
  }

  get variants(): Node['variants'] {
    return this.#children.variants;
  }

  get items(): Node['items'] {
    return this.#children.items;
  }

  get prefixItems(): Node['prefixItems'] {
    return this.#children.prefixItems;
  }

  get contains(): Node['contains'] {
    return this.#children.contains;
  }

  get properties(): Node['properties'] {
    return this.#children.properties;
  }

  get required(): Node['required'] {
    return this.#children.required;
  }

  get additionalProperties(): Node['additionalProperties'] {
    return this.#children.additionalProperties;
  }

  get patternProperties(): Node['patternProperties'] {
    return this.#children.patternProperties;
  }

  get propertyNames(): Node['propertyNames'] {
    return this.#children.propertyNames;
  }

  get dependentRequired(): Node['dependentRequired'] {
    return this.#children.dependentRequired;
  }
}
