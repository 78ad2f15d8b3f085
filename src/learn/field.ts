import type { Json } from '../api/json.ts';
import type { Operation } from '../api/operation.ts';
import { childPointer } from '../api/pointer.ts';
import type { Schema } from '../api/schema.ts';
import type { Rule } from './rules.ts';
import type { Source } from './sources.ts';
import { Tally } from './tally.ts';

/** Deeper than this, or inside itself, a value is generated whole. */
const DEEPEST = 6;

export type FieldKind = 'object' | 'array' | 'variants' | 'leaf';

/** One input of an operation, or a group of them, with what has been learnt about it. */
export class Field {
  readonly kind: FieldKind;
  /** Into the inputs; an array's items are all at index 0. */
  readonly pointer: string;
  readonly depth: number;
  readonly present = new Tally(0.5);
  readonly absent = new Tally(0.5);
  /** Literal values with which a call succeeded. */
  readonly accepted: Json[] = [];
  /** What refusals have said about this field's children. */
  readonly rules: Rule[] = [];
  /** Where a leaf's values come from; built on first use. */
  sources: Source[] | undefined;
  /** A refusal has named it as missing. */
  wasMissed = false;
  #children: Field[] | undefined;

  /** Without a schema, it is the root or a parameter location, and its children are added by hand. */
  constructor(
    readonly name: string,
    readonly schema: Schema | undefined,
    readonly required: boolean,
    readonly parent?: Field,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    if (parent === undefined) this.pointer = '';
    else if (parent.kind === 'variants') this.pointer = parent.pointer;
    else this.pointer = childPointer(parent.pointer, parent.kind === 'array' ? 0 : name);
    this.kind = schema ? kindOf(schema, this) : 'object';
  }

  get children(): Field[] {
    this.#children ??= this.#buildChildren();
    return this.#children;
  }

  /** Required by the schema, or by all that the API has said and done so far. */
  get isNeeded(): boolean {
    if (this.required || this.absent.hasWorked) return this.required;
    return this.wasMissed || (this.present.hasWorked && this.absent.mean < 0.2);
  }

  /** For a draft: has this field sent, with all that it is inside. */
  get presence(): Map<Field, boolean> {
    return (this.parent?.presence ?? new Map<Field, boolean>()).set(this, true);
  }

  get isInPath(): boolean {
    return this.pointer.startsWith('/path/');
  }

  /** The nearest fields first, and no more than `limit`, since schemas can be huge. */
  descendants(limit: number): Field[] {
    const found = [...this.children];
    for (const field of found) if (found.length < limit) found.push(...field.children);
    return found.filter(({ schema }) => schema !== undefined).slice(0, limit);
  }

  #buildChildren(): Field[] {
    const { schema, name } = this;
    if (schema === undefined || this.kind === 'leaf') return [];
    if (this.kind === 'array') return [new Field(name, schema.items, true, this)];
    if (this.kind === 'variants') return usable(schema.variants).map((variant) => new Field(name, variant, true, this));
    return [...schema.properties]
      .filter(([key, property]) => !property.impossible && (!property.readOnly || schema.required.has(key)))
      .map(([key, property]) => new Field(key, property, schema.required.has(key) && !property.readOnly, this));
  }
}

function usable(variants: readonly Schema[]): Schema[] {
  return variants.filter(({ impossible }) => !impossible);
}

function kindOf(schema: Schema, field: Field): FieldKind {
  if (field.depth > DEEPEST || schema.enum || schema.format === 'binary' || field.isInPath) return 'leaf';
  for (let above = field.parent; above; above = above.parent) if (above.schema === schema) return 'leaf';
  if (usable(schema.variants).length > 0) return 'variants';
  if (schema.types.includes('array') && schema.items && schema.prefixItems.length === 0 && !schema.contains) {
    return schema.maxItems === 0 || schema.items.impossible ? 'leaf' : 'array';
  }
  return schema.properties.size > 0 && (schema.types.length === 0 || schema.types.includes('object'))
    ? 'object'
    : 'leaf';
}

/** The operation's inputs as a tree, with the body in one of its media types. */
export function inputTree(operation: Operation, bodySchema: Schema | undefined): Field {
  const root = new Field('', undefined, true);
  for (const parameter of operation.parameters) {
    let location = root.children.find(({ name }) => name === parameter.in);
    if (location === undefined) {
      location = new Field(parameter.in, undefined, true, root);
      root.children.push(location);
    }
    location.children.push(new Field(parameter.name, parameter.schema, parameter.required, location));
  }
  if (bodySchema) {
    // Schemas often forget to mark a body as required, and few APIs mind getting one.
    const isWanted = operation.body?.required === true || !/^(GET|HEAD|DELETE)$/.test(operation.method);
    root.children.push(new Field('body', bodySchema, isWanted, root));
  }
  return root;
}
