import { fieldsOf, itemsAt, type Place, textOf } from '../json-schema/place.ts';
import type { Listing } from './list-operations.ts';
import type { Reader } from './reader.ts';

const LOCATIONS = ['path', 'query', 'header', 'cookie', 'querystring', 'body', 'formdata'] as const;

/** A parameter object with its reference followed. */
export interface Declared {
  readonly name: string;
  readonly in: (typeof LOCATIONS)[number];
  readonly place: Place;
}

/** Equal for two parameters that are the same one. */
export function parameterKey(location: string, name: string): string {
  return `${location} ${location === 'header' ? name.toLowerCase() : name}`;
}

/** The parameters of the path and of the operation, whose own take precedence. */
export function declaredParameters({ pathItem, place: operation }: Listing, reader: Reader): Declared[] {
  const declared = new Map<string, Declared>();
  for (const entry of [...itemsAt(pathItem, 'parameters'), ...itemsAt(operation, 'parameters')]) {
    const place = reader.needed(entry);
    const fields = fieldsOf(place);
    const written = textOf(fields.in)?.toLowerCase();
    const location = LOCATIONS.find((known) => known === written);
    const name = textOf(fields.name) || (location === 'body' || location === 'querystring' ? location : undefined);
    if (location && name) declared.set(parameterKey(location, name), { name, in: location, place });
    else reader.report(place.where, `The parameter has no ${name ? 'known location' : 'name'}, and is left out.`);
  }
  return [...declared.values()];
}
