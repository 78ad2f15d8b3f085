import { isObject, type Json, type JsonObject, setProperty } from './json.ts';

const MOST_PARSED = 10_000;
/** The same few pointers are followed for every request. */
const parsed = new Map<string, readonly string[]>();

/** An RFC 6901 pointer to a child of the place that `parent` points at. */
export function childPointer(parent: string, key: string | number): string {
  const plain = typeof key === 'number' || !/[~/]/.test(key);
  return `${parent}/${plain ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function pointerKeys(pointer: string): readonly string[] {
  let keys = parsed.get(pointer);
  if (keys === undefined) {
    if (parsed.size >= MOST_PARSED) parsed.clear();
    keys = pointer
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    parsed.set(pointer, keys);
  }
  return keys;
}

export function childOf(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return value[Number(key)];
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function valueAt(root: Json | undefined, pointer: string): Json | undefined {
  return pointerKeys(pointer).reduce(childOf, root);
}

/** A copy of `root` with one place replaced, or removed when `value` is undefined. Missing parents become objects. */
export function withValueAt(root: JsonObject, pointer: string, value: Json | undefined): JsonObject {
  return replace(root, pointerKeys(pointer), value) as JsonObject;
}

function replace(node: Json | undefined, [key, ...rest]: readonly string[], value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  if (value === undefined && childOf(node, key) === undefined) return node;
  const child = replace(childOf(node, key), rest, value);
  if (Array.isArray(node)) return node.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  const copy: JsonObject = isObject(node) ? { ...node } : {};
  if (child === undefined) delete copy[key];
  else setProperty(copy, key, child);
  return copy;
}
