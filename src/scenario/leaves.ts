import { isObject, type Json, type JsonObject, setProperty } from '../api/json.ts';
import { childPointer } from '../api/pointer.ts';
import { isFile } from '../values/file.ts';
import { isHole } from '../values/hole.ts';

export interface Leaf {
  readonly pointer: string;
  /** The nearest key that is not an array index. */
  readonly name: string;
  readonly value: Json;
}

/** An array or object with values of its own, unlike a hole or a file. */
export function isContainer(value: Json | undefined): value is Json[] | JsonObject {
  return Array.isArray(value) || (isObject(value) && !isHole(value) && !isFile(value));
}

/** An empty array or object is a leaf too. */
export function leavesOf(value: Json, pointer = '', name = '', leaves: Leaf[] = []): Leaf[] {
  if (!isContainer(value) || Object.keys(value).length === 0) leaves.push({ pointer, name, value });
  else if (Array.isArray(value)) value.forEach((item, index) => leavesOf(item, `${pointer}/${index}`, name, leaves));
  else for (const key of Object.keys(value)) leavesOf(value[key] as Json, childPointer(pointer, key), key, leaves);
  return leaves;
}

export function mapLeaves(value: Json, change: (leaf: Json) => Json): Json {
  if (!isContainer(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  const copy: JsonObject = {};
  for (const key of Object.keys(value)) setProperty(copy, key, mapLeaves(value[key] as Json, change));
  return copy;
}
