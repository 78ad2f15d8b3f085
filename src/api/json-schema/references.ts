import { isObject, type Json } from '../json.ts';
import { pointerKeys } from '../pointer.ts';
import { lazy } from './lazy.ts';
import { child, fieldsOf, type Place, type Report } from './place.ts';

/** The member of a bundled document that holds the other files, by name. */
export const BUNDLE_KEY = 'x-bundled-files';
/** Stands beside a `$ref` whose file could not be bundled, and says why. */
export const FAILURE_KEY = 'x-unresolved';

const SCHEMA_HOMES = /^(#\/)?(components\/schemas\/|definitions\/)?/;

export function referenceOf({ json }: Place): string | undefined {
  return isObject(json) && typeof json.$ref === 'string' ? json.$ref : undefined;
}

/** The name under which a schema at this place is defined: its key among the definitions, or its file's name. */
export function definedName(where: string): string | undefined {
  const keys = pointerKeys(where);
  if (/^(schemas|definitions|\$defs)$/.test(keys.at(-2) ?? '') && keys.at(-3) !== 'properties') return keys.at(-1);
  if (keys[0] !== BUNDLE_KEY || keys.length > 3) return undefined;
  return keys[2] ?? keys[1]?.replace(/^.*\/|\.\w+$/g, '');
}

/** Finds what the references of one bundled document point at. */
export class References {
  readonly #root: Place;
  readonly #report: Report;
  readonly #found = new Map<string, Place>();
  readonly #identified = lazy(() => identifiedPlaces(this.#root));

  constructor(document: Json, report: Report) {
    this.#root = { json: document, where: '#' };
    this.#report = report;
  }

  /** The target of a reference that is written at `from`. */
  find(reference: string, from: Place): Place | undefined {
    const known = this.#found.get(reference);
    if (known) return known;
    const target = descend(this.#root, reference);
    if (target) this.#found.set(reference, target);
    return target ?? this.#findElsewhere(reference, from);
  }

  /** The end of the chain of references that starts at a place, or at which `stopsAt`; undefined if it is broken. */
  follow(start: Place, stopsAt?: (place: Place) => boolean): Place | undefined {
    const passed: string[] = [];
    let place: Place | undefined = start;
    while (place && referenceOf(place) !== undefined && !stopsAt?.(place)) {
      if (passed.includes(place.where)) {
        this.#report(place.where, 'The reference leads only back to itself.');
        return undefined;
      }
      passed.push(place.where);
      place = this.target(place);
    }
    return place;
  }

  /** What the `$ref` at a place points at. One that points at nothing is reported. */
  target(place: Place): Place | undefined {
    const reference = referenceOf(place) ?? '';
    const failure = fieldsOf(place)[FAILURE_KEY];
    const target = failure === undefined ? this.find(reference, place) : undefined;
    if (!target) {
      const cause = typeof failure === 'string' ? `cannot be followed: ${failure}` : 'points at nothing.';
      this.#report(place.where, `The reference "${reference}" ${cause}`);
    }
    return target;
  }

  #findElsewhere(reference: string, from: Place): Place | undefined {
    // A schema that was pasted into the document still points at its own `$defs`.
    let outer = this.#root;
    let nearest: Place | undefined;
    for (const key of pointerKeys(from.where)) {
      outer = child(outer, key);
      if (/^#\/(\$defs|definitions)\//.test(reference)) nearest = descend(outer, reference) ?? nearest;
    }
    const [id = '', fragment = ''] = reference.split('#');
    const resource = this.#identified().get(id);
    return (
      nearest ??
      (resource && descend(resource, `#${fragment}`)) ??
      this.#identified().get(`#${fragment}`) ??
      this.#findByName(reference)
    );
  }

  /** A bare name, a name whose slashes are not escaped, or the path that another version of OpenAPI would use. */
  #findByName(reference: string): Place | undefined {
    const name = decoded(reference).replace(SCHEMA_HOMES, '');
    return [child(child(this.#root, 'components'), 'schemas'), child(this.#root, 'definitions')]
      .map((home) => child(home, name))
      .find(({ json }) => json !== undefined);
  }
}

function descend(root: Place, reference: string): Place | undefined {
  if (reference !== '#' && !reference.startsWith('#/')) return undefined;
  const target = pointerKeys(decoded(reference)).reduce(child, root);
  return target.json === undefined || target.json === null ? undefined : target;
}

function decoded(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    // A name may hold a bare percent sign.
    return reference;
  }
}

/** The places that have an `$id`, by that id, and those that have an anchor, by `#anchor`. */
export function identifiedPlaces(root: Place): Map<string, Place> {
  const places = new Map<string, Place>();
  const pending = [root];
  for (let place = pending.pop(); place; place = pending.pop()) {
    const { $id, $anchor } = fieldsOf(place);
    if (typeof $id === 'string' && $id !== '') places.set($id, place);
    if (typeof $anchor === 'string') places.set(`#${$anchor}`, place);
    for (const [key, json] of Object.entries(place.json ?? {})) {
      if (typeof json === 'object') pending.push(child(place, key));
    }
  }
  return places;
}
