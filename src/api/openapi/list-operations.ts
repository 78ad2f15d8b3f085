import { child, entriesAt, entriesOf, fieldsOf, type Place } from '../json-schema/place.ts';
import { brokenReference } from '../json-schema/references.ts';
import { type PathKey, parsePathKey } from './path-key.ts';
import type { Reader } from './reader.ts';

export const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

const METHODS = /^(get|put|post|delete|options|head|patch|trace|query)$/i;

/** An operation of the document, not yet read. */
export interface Listing {
  readonly id: string;
  readonly method: string;
  readonly key: PathKey;
  readonly pathItem: Place;
  readonly place: Place;
}

export function listOperations(reader: Reader): Listing[] {
  const section = reader.references.follow(child(reader.root, 'paths'));
  const paths = (section ? entriesOf(section) : []).filter(([written]) => !written.startsWith('x-'));
  const writtenKeys = new Set(paths.map(([written]) => written));
  const listings = new Map<string, Listing>();
  for (const [written, entry] of paths) {
    const key = parsePathKey(written);
    if (key.path !== written) reader.report(entry.where, `The key is not a plain path, and is read as ${key.path}.`);
    for (const [method, place, pathItem] of methodsOf(entry, written, reader)) {
      // Keys that differ only in a query or a fragment keep it in their ids.
      const isShared = writtenKeys.has(key.path) || listings.has(`${method} ${key.path}`);
      const id = `${method} ${isShared ? written : key.path}`;
      if (!listings.has(id)) listings.set(id, { id, method, key, pathItem, place });
    }
  }
  return [...listings.values()];
}

function methodsOf(entry: Place, written: string, reader: Reader): [string, Place, Place][] {
  const target = reader.references.follow(entry);
  if (!target) reader.skip(written, entry.where, brokenReference(entry));
  const pathItems = target && target !== entry ? [entry, target] : [entry];
  return pathItems.flatMap((pathItem) => {
    const usual = Object.keys(fieldsOf(pathItem)).filter((name) => METHODS.test(name));
    return [
      ...usual.map((name) => [name, child(pathItem, name)] as const),
      ...entriesAt(pathItem, 'additionalOperations').filter(([name]) => HTTP_TOKEN.test(name)),
    ]
      .filter(([, { json }]) => json !== null)
      .map(([name, place]): [string, Place, Place] => [name.toUpperCase(), place, pathItem]);
  });
}
