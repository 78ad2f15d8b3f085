import type { Json, JsonObject } from '../../api/json.ts';
import type { Schema } from '../../api/schema.ts';
import { type Encoding, encodeScalar } from '../encoding.ts';
import { propertySchema } from '../schema-shape.ts';
import type { TextPart } from '../template.ts';
import { itemName, rootName, xmlName } from '../xml-names.ts';
import { append } from './append.ts';
import { isRecord, writeText } from './write-text.ts';

const AS_XML: readonly Encoding[] = ['xml'];
/** Anything deeper is written as JSON text, which needs no recursion. */
const MAX_DEPTH = 64;

export function xmlParts(value: Json, schema: Schema | undefined): TextPart[] {
  // Such text is a whole document, as the example of a `type: string` body is.
  if (typeof value === 'string' && value.startsWith('<')) return [value];
  const out: TextPart[] = ['<?xml version="1.0" encoding="UTF-8"?>'];
  writeElement(out, rootName(schema), schema?.items?.name ?? 'item', value, schema, 0);
  return out;
}

/** `key` names the items, when the value is a list whose schema does not. */
function writeElement(
  out: TextPart[],
  name: string,
  key: string,
  value: Json,
  schema: Schema | undefined,
  depth: number,
): void {
  append(out, `<${name}${namespaceOf(schema)}`);
  if (depth < MAX_DEPTH && isRecord(value)) {
    writeAttributes(out, value, schema);
    append(out, '>');
    for (const [childKey, child] of Object.entries(value)) {
      const property = propertySchema(schema, childKey);
      if (property?.xml?.attribute || child === null) continue;
      if (Array.isArray(child) && !property?.xml?.wrapped) writeList(out, childKey, child, property, depth + 1);
      else writeElement(out, xmlName(property, childKey), childKey, child, property, depth + 1);
    }
  } else {
    append(out, '>');
    if (depth < MAX_DEPTH && Array.isArray(value)) writeList(out, key, value, schema, depth + 1);
    else writeText(out, value, AS_XML);
  }
  append(out, `</${name}>`);
}

function writeList(out: TextPart[], key: string, items: Json[], list: Schema | undefined, depth: number): void {
  const name = itemName(list, key);
  for (const item of items) writeElement(out, name, key, item, list?.items, depth);
}

function writeAttributes(out: TextPart[], value: JsonObject, schema: Schema | undefined): void {
  const declared = new Set([undefined, schema?.xml?.namespace && schema.xml.prefix]);
  for (const [key, child] of Object.entries(value)) {
    const property = propertySchema(schema, key);
    if (!property?.xml?.attribute || child === null) continue;
    append(out, `${declared.has(property.xml.prefix) ? '' : namespaceOf(property)} ${xmlName(property, key)}="`);
    declared.add(property.xml.prefix);
    writeText(out, child, AS_XML);
    append(out, '"');
  }
}

function namespaceOf(schema: Schema | undefined): string {
  const { namespace, prefix } = schema?.xml ?? {};
  if (namespace === undefined) return '';
  return ` xmlns${prefix === undefined ? '' : `:${prefix}`}="${encodeScalar(namespace, AS_XML)}"`;
}
