import { type Json, type JsonObject, setProperty } from '../../api/json.ts';
import { kindOf } from '../../api/media-type.ts';
import { childPointer } from '../../api/pointer.ts';
import type { Schema } from '../../api/schema.ts';
import { delimiterOf, type Styling } from '../layout.ts';
import { hasSeveralTypes, itemSchema, propertySchema, shapeOf } from '../schema-shape.ts';
import { tryJson } from '../try-json.ts';
import type { Notes } from './notes.ts';
import { type Decode, readText } from './read-text.ts';
import { readXml } from './read-xml.ts';

export type Styled = Styling & { readonly schema?: Schema };

/** The value of one text that holds all of it: a scalar, a delimited list or object, or a document. */
export function readStyled(raw: string, styled: Styled, decode: Decode, at: string, notes: Notes): Json {
  const { schema, mediaType } = styled;
  const text = decode(raw, at, notes);
  if (mediaType !== undefined) return readDocument(text, mediaType, schema, at, notes);
  const { types } = shapeOf(schema);
  if (!types.has('array') && !types.has('object')) return readText(text, schema, at, notes);

  const delimiter = delimiterOf(styled);
  // A comma can be told from an encoded one, though many servers decode first. The others are always encoded.
  const items = delimiter === ',' ? raw.split(',').map((item) => decode(item, at, notes)) : text.split(delimiter);
  const scalarToo = hasSeveralTypes(schema);
  if (scalarToo || text === '' || /^[[{]/.test(text) || items.some((item) => item.includes(','))) notes.doubts.push(at);
  if (types.has('array')) {
    if (text === '') return [];
    return items.map((item, index) => readText(item, itemSchema(schema, index), childPointer(at, index), notes));
  }
  const flat = styled.explode ? items.flatMap((item) => item.split(/=(.*)/s, 2)) : items;
  if (flat.length % 2 === 1) return text === '' ? {} : readText(text, schema, at, notes);
  const object: JsonObject = {};
  for (let index = 0; index < flat.length; index += 2) {
    const [key = '', value = ''] = flat.slice(index, index + 2);
    setProperty(object, key, readText(value, propertySchema(schema, key), childPointer(at, key), notes));
  }
  return object;
}

export function readDocument(
  text: string,
  mediaType: string,
  schema: Schema | undefined,
  at: string,
  notes: Notes,
): Json {
  const kind = kindOf(mediaType);
  if (kind === 'xml') return readXml(text, schema, at, notes);
  const { types } = shapeOf(schema);
  if (kind !== 'json') {
    // How such a document spells a list or an object is not known.
    if (types.has('object') || types.has('array')) notes.doubts.push(at);
    return readText(text, schema, at, notes);
  }
  const value = tryJson(text);
  if (value === undefined || /(^|[:,[])\s*-?\d+\.0+\s*([,}\]]|$)/.test(text)) notes.doubts.push(at);
  return value === undefined ? text : value;
}
