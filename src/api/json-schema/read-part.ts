import { isObject, type Json, type JsonObject } from '../json.ts';
import type { XmlHints } from '../schema.ts';
import { child, entriesAt, fieldsOf, isTrue, type Place, type Report, textOf } from './place.ts';
import { type Children, readChildren } from './read-children.ts';
import { type Limits, readLimits } from './read-limits.ts';
import { readTypes, type Typing } from './read-types.ts';
import { definedName } from './references.ts';

export interface Discriminator {
  readonly property: string;
  /** Each value of the property, with the place that names its schema. */
  readonly mapping: readonly (readonly [string, Place])[];
}

/** The keywords written at one place, in one dialect and repaired. A schema is all of its parts at once. */
export interface Part {
  readonly where: string;
  readonly name?: string;
  /** The schema `false`. */
  readonly never: boolean;
  readonly typing: Typing;
  readonly limits: Limits;
  readonly children: Children;
  readonly discriminator?: Discriminator;
  readonly examples: readonly Json[];
  readonly description?: string;
  readonly readOnly: boolean;
  readonly writeOnly: boolean;
  readonly xml?: XmlHints;
}

/** Most schemas have only these keywords, and so can share their lack of limits and of children. */
const PLAIN_KEYWORDS = new Set(['type', 'format', 'enum', 'description', 'title', 'default', 'example', 'name', 'in']);
const NO_LIMITS = readLimits({}, () => {});
const NO_CHILDREN = readChildren({ json: {}, where: '#' }, () => {});

export function readPart(written: Place, report: Report): Part {
  const { json, where } = written;
  const complain = (message: string): void => report(where, message);
  if (!isObject(json) && typeof json !== 'boolean' && json !== undefined) {
    complain('This is not a schema, so anything is accepted.');
  }
  const fields = withEnumOnItems(fieldsOf(written), complain);
  const place = { json: fields, where };
  const isPlain = Object.keys(fields).every((keyword) => PLAIN_KEYWORDS.has(keyword) || keyword.startsWith('x-'));
  return {
    where,
    name: definedName(where),
    never: json === false,
    typing: readTypes(fields, complain),
    limits: isPlain ? NO_LIMITS : readLimits(fields, complain),
    children: isPlain ? NO_CHILDREN : readChildren(place, report),
    discriminator: fields.discriminator === undefined ? undefined : readDiscriminator(child(place, 'discriminator')),
    examples: [
      fields.example,
      fields['x-example'],
      ...(Array.isArray(fields.examples) ? fields.examples : []),
      fields.default,
    ].filter((example) => example !== undefined),
    description: textOf(fields.description),
    readOnly: isTrue(fields.readOnly),
    writeOnly: isTrue(fields.writeOnly),
    xml: isObject(fields.xml) ? readXml(fields.xml) : undefined,
  };
}

/** An enum of scalars on an array can only be meant for its items. */
function withEnumOnItems(fields: JsonObject, complain: (message: string) => void): JsonObject {
  if (fields.type !== 'array' || !Array.isArray(fields.enum) || fields.enum.some(Array.isArray)) return fields;
  complain('The enum of this array is read as that of its items.');
  const { enum: members, ...rest } = fields;
  return { ...rest, items: { enum: members, ...(isObject(fields.items) ? fields.items : {}) } };
}

function readDiscriminator(place: Place): Discriminator | undefined {
  const property = textOf(place.json) ?? textOf(fieldsOf(place).propertyName);
  return property === undefined ? undefined : { property, mapping: entriesAt(place, 'mapping') };
}

function readXml(xml: JsonObject): XmlHints {
  return {
    name: textOf(xml.name),
    namespace: textOf(xml.namespace),
    prefix: textOf(xml.prefix),
    attribute: isTrue(xml.attribute) || xml.nodeType === 'attribute',
    wrapped: isTrue(xml.wrapped) || xml.nodeType === 'element',
  };
}
