import { type Json, type JsonObject, setProperty } from '../../api/json.ts';
import type { FieldEncoding } from '../../api/operation.ts';
import { childPointer } from '../../api/pointer.ts';
import type { Schema } from '../../api/schema.ts';
import { EXPLODED_FORM, fieldStyling, MAX_BRACKETS } from '../layout.ts';
import { hasSeveralTypes, itemSchema, propertySchema, shapeOf } from '../schema-shape.ts';
import type { Fields, Sent } from './fields.ts';
import type { Notes } from './notes.ts';
import { readStyled, type Styled } from './read-styled.ts';
import { type Decode, readText } from './read-text.ts';

/** Reads the named values of one place: a query, the cookies, or a form or multipart body. */
export class FieldReader {
  readonly #unread: Fields;
  readonly #decode: Decode;
  readonly #at: string;
  readonly #notes: Notes;

  constructor(fields: Fields, decode: Decode, at: string, notes: Notes) {
    this.#unread = fields;
    this.#decode = decode;
    this.#at = at;
    this.#notes = notes;
  }

  /** Names that are not declared are read too, each by the schema that `otherSchema` gives. */
  read(declared: ReadonlyMap<string, Styled>, otherSchema?: (name: string) => Schema | undefined): JsonObject {
    const values: JsonObject = {};
    const spread: [string, Styled][] = [];
    for (const [name, styled] of declared) {
      const sent = this.#take(name);
      if (sent !== undefined) setProperty(values, name, this.#named(sent, styled, childPointer(this.#at, name)));
      else if (styled.mediaType === undefined && (styled.explode || styled.style === 'deepObject')) {
        spread.push([name, styled]);
      }
    }
    for (const [name, { style, schema }] of this.#unread.size > 0 ? spread : []) {
      const at = childPointer(this.#at, name);
      const value = style === 'deepObject' ? this.#bracketed(name, schema, at) : this.#spread(schema, at);
      if (value !== undefined) setProperty(values, name, value);
    }
    for (const [name, sent] of this.#unread) {
      const at = childPointer(this.#at, name);
      setProperty(values, name, this.#named(sent, { ...EXPLODED_FORM, schema: otherSchema?.(name) }, at));
      // Frameworks also fill `tags` from `tags[]`, `tags[0]`, `tags.id` or `Tags`.
      const stem = name.split(/[[.]/, 1)[0]?.toLowerCase();
      for (const known of declared.keys()) {
        if (known.toLowerCase() === stem) this.#notes.doubts.push(childPointer(this.#at, known));
      }
    }
    return values;
  }

  readForm(schema: Schema | undefined, encoding?: ReadonlyMap<string, FieldEncoding>): JsonObject {
    const declared = new Map<string, Styled>();
    for (const [name, property] of shapeOf(schema).properties) {
      const styling = fieldStyling(encoding?.get(name)) ?? EXPLODED_FORM;
      // With no stated style an object is JSON under its own name, and takes no other fields.
      const named = styling === EXPLODED_FORM && !this.#unread.has(name);
      declared.set(name, named ? { style: 'form', explode: false } : { ...styling, schema: property });
    }
    return this.read(declared, (name) => propertySchema(schema, name));
  }

  #take(name: string): Sent[] | undefined {
    const sent = this.#unread.get(name);
    if (sent !== undefined) this.#unread.delete(name);
    return sent;
  }

  #named(sent: readonly Sent[], styled: Styled, at: string): Json {
    const { schema, explode, mediaType } = styled;
    const { types } = shapeOf(schema);
    const [first = ''] = sent;
    if (explode && mediaType === undefined && types.has('array')) {
      // Some servers split at commas whatever the style, or read the list as JSON.
      const splits = sent.length === 1 && typeof first === 'string' && /^(\[|%5B)|,|%2C/i.test(first);
      const scalarToo = hasSeveralTypes(schema);
      if (scalarToo || (splits && !shapeOf(itemSchema(schema, 0)).types.has('object'))) this.#notes.doubts.push(at);
      return sent.map((item, index) => this.#single(item, itemSchema(schema, index), childPointer(at, index)));
    }
    if (sent.length > 1) {
      this.#notes.doubts.push(at);
      return sent.map((item) => this.#single(item, schema, at));
    }
    if (typeof first !== 'string' || (explode && mediaType === undefined)) return this.#single(first, schema, at);
    return readStyled(first, styled, this.#decode, at, this.#notes);
  }

  #single(sent: Sent, schema: Schema | undefined, at: string): Json {
    // Some servers take a file where they expect text, or text for a file, and others see no such field.
    if (schema !== undefined && (schema.format === 'binary') === (typeof sent === 'string'))
      this.#notes.doubts.push(at);
    return typeof sent === 'string' ? readText(this.#decode(sent, at, this.#notes), schema, at, this.#notes) : sent;
  }

  /** An exploded object takes the fields that it declares, and if it is a map, all that are left. */
  #spread(schema: Schema | undefined, at: string): Json | undefined {
    const { types, properties } = shapeOf(schema);
    if (!types.has('object')) return undefined;
    const isMap = schema?.additionalProperties ? !schema.additionalProperties.impossible : properties.size === 0;
    const names = [...this.#unread.keys()].filter((name) => isMap || properties.has(name));
    const entries = names.map((name) => {
      const styled = { ...EXPLODED_FORM, schema: propertySchema(schema, name) };
      return [name, this.#named(this.#take(name) ?? [], styled, childPointer(at, name))] as const;
    });
    return names.length === 0 ? undefined : Object.fromEntries(entries);
  }

  #bracketed(prefix: string, schema: Schema | undefined, at: string, depth = 0): Json | undefined {
    const names = [...this.#unread.keys()].filter((name) => name.startsWith(`${prefix}[`));
    if (names.length === 0 || depth > MAX_BRACKETS) return undefined;
    const keys = new Set(names.map((name) => name.slice(prefix.length + 1).split(']', 1)[0] ?? ''));
    const isList = shapeOf(schema).types.has('array') && [...keys].every((key) => /^\d*$/.test(key));
    // The style is defined for flat objects only.
    if (isList || depth > 0) this.#notes.doubts.push(at);
    const entries = [...keys].flatMap((key, index) => {
      const child = isList ? itemSchema(schema, index) : propertySchema(schema, key);
      const sent = this.#take(`${prefix}[${key}]`);
      const value = sent
        ? this.#named(sent, { ...EXPLODED_FORM, schema: child }, childPointer(at, key))
        : this.#bracketed(`${prefix}[${key}]`, child, childPointer(at, key), depth + 1);
      return value === undefined ? [] : [[key, value] as const];
    });
    return isList ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  }
}
