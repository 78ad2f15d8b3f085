import { type Json, type JsonObject, setProperty } from '../../api/json.ts';
import { childPointer } from '../../api/pointer.ts';
import type { Schema } from '../../api/schema.ts';
import { hasSeveralTypes, itemSchema, propertySchema, shapeOf } from '../schema-shape.ts';
import { itemName, rootName, xmlName } from '../xml-names.ts';
import type { Notes } from './notes.ts';
import { parseXml, type XmlElement } from './parse-xml.ts';
import { readText } from './read-text.ts';

export function readXml(text: string, schema: Schema | undefined, at: string, notes: Notes): Json {
  const root = parseXml(text);
  if (root?.name === rootName(schema)) return readElement(root, schema, at, notes);
  notes.doubts.push(at);
  return root === undefined || shapeOf(schema).types.has('string') ? text : readElement(root, schema, at, notes);
}

function readElement(element: XmlElement, schema: Schema | undefined, at: string, notes: Notes): Json {
  const { types } = shapeOf(schema);
  const { children, text } = element;
  const structured = types.has('array') || types.has('object');
  // Binders skip content of the wrong kind instead of refusing it.
  if (structured ? text.trim() !== '' || hasSeveralTypes(schema) : children.length > 0) notes.doubts.push(at);
  if (children.length === 0 && (!structured || text.trim() !== '')) return readText(text, schema, at, notes);
  return types.has('array') ? readList(children, schema, at, notes) : readObject(element, schema, at, notes);
}

function readList(items: readonly XmlElement[], schema: Schema | undefined, at: string, notes: Notes): Json[] {
  if (items.some(({ name }) => name !== items[0]?.name)) notes.doubts.push(at);
  return items.map((item, index) => readElement(item, itemSchema(schema, index), childPointer(at, index), notes));
}

function readObject({ attributes, children }: XmlElement, schema: Schema | undefined, at: string, notes: Notes): Json {
  const object: JsonObject = {};
  const unread = new Map<string, XmlElement[]>();
  for (const child of children) (unread.get(child.name) ?? unread.set(child.name, []).get(child.name))?.push(child);

  const read = (key: string, property: Schema | undefined, name: string): void => {
    const elements = unread.get(name) ?? [];
    const [first, second] = elements;
    if (first === undefined) return;
    unread.delete(name);
    const place = childPointer(at, key);
    if (isUnwrappedList(property)) return setProperty(object, key, readList(elements, property, place, notes));
    if (second === undefined) return setProperty(object, key, readElement(first, property, place, notes));
    notes.doubts.push(place);
    const repeats = elements.map((element) => readElement(element, property, place, notes));
    setProperty(object, key, repeats);
  };

  for (const [key, property] of shapeOf(schema).properties) {
    const name = isUnwrappedList(property) ? itemName(property, key) : xmlName(property, key);
    const attribute = attributes.get(name);
    const place = childPointer(at, key);
    if (property.xml?.attribute ? unread.has(name) : attribute !== undefined) notes.doubts.push(place);
    if (!property.xml?.attribute) read(key, property, name);
    else if (attribute !== undefined) setProperty(object, key, readText(attribute, property, place, notes));
  }
  for (const name of unread.keys()) read(name, propertySchema(schema, name), name);
  return object;
}

function isUnwrappedList(schema: Schema | undefined): boolean {
  return shapeOf(schema).types.has('array') && !schema?.xml?.wrapped;
}
