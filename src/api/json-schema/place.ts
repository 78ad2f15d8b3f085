import { isObject, type Json, type JsonObject } from '../json.ts';
import { childOf, childPointer } from '../pointer.ts';

/** A piece of a document and where it is. The piece is unchecked, and undefined when the document has none there. */
export interface Place {
  readonly json: Json | undefined;
  readonly where: string;
}

/** Notes a problem of the document. */
export type Report = (where: string, message: string) => void;

export function child({ json, where }: Place, key: string): Place {
  return { json: childOf(json, key), where: childPointer(where, key) };
}

export function fieldsOf({ json }: Place): JsonObject {
  return isObject(json) ? json : {};
}

/** The members of the map under `key`; none if it is no map. */
export function entriesAt(place: Place, key: string): [string, Place][] {
  return childOf(place.json, key) === undefined ? [] : entriesOf(child(place, key));
}

export function entriesOf(map: Place): [string, Place][] {
  return Object.entries(fieldsOf(map)).map(([name, json]) => [name, { json, where: childPointer(map.where, name) }]);
}

/** The members of the list under `key`; none if it is no list. */
export function itemsAt(place: Place, key: string): Place[] {
  const list = childOf(place.json, key);
  if (!Array.isArray(list)) return [];
  const where = childPointer(place.where, key);
  return list.map((json, index) => ({ json, where: childPointer(where, index) }));
}

/** Numbers count as text, since YAML reads an unquoted name such as 2024 as one. */
export function textOf(json: Json | undefined): string | undefined {
  if (typeof json === 'number' || typeof json === 'bigint') return String(json);
  return typeof json === 'string' ? json : undefined;
}

/** The texts of a list, or a lone text as a list. */
export function textsOf(json: Json | undefined): string[] {
  return (Array.isArray(json) ? json : [json]).map(textOf).filter((text) => text !== undefined);
}

export function isTrue(json: Json | undefined): boolean {
  return json === true || json === 'true';
}
