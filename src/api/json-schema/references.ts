import { isObject, type Json } from '../json.ts';
import { pointerKeys } from '../pointer.ts';
import { lazy } from '../lazy.ts';
import { child, fieldsOf, type Place, type Report } from './place.ts';

/** The member of a bundled document that holds the other files, by name. */
export const BUNDLE_KEY = 'x-bundled-files';
/** Stands beside a `$ref` whose file could not be bundled, and says why. */
export const FAILURE_KEY = 'x-unresolved';

const DEFINITION = /(?<!\/properties)\/(?:schemas|definitions|\$defs)\/[^/]*$/;
const SCHEMA_HOMES = /^(#\/)?(components\/schemas\/|definitions\/)?/;

export function referenceOf({ json }: Place): string | undefined {
  return isObject(json) && typeof json.$ref === 'string' ? json.$ref : undefined;
}

/** Says what is wrong with a reference that leads nowhere. */
export function brokenReference(place: Place): string {
  const failure = fieldsOf(place)[FAILURE_KEY];
  const cause = typeof failure === 'string' ? `cannot be followed. ${failure}` : 'points at nothing.';
  return `The reference "${referenceOf(place)}" ${cause}`;
}

/** The name under which a schema at this place is defined: its key among the definitions, or its file's name. */
export function definedName(where: string): string | undefined {
  if (DEFINITION.test(where)) return pointerKeys(where).at(-1);
  if (!where.startsWith(`#/${BUNDLE_KEY}/`)) return undefined;
  const [, file = '', key, ...deeper] = pointerKeys(where);
  return deeper.length > 0 ? undefined : (key ?? file.replace(/^.*\/|\.\w+$/g, ''));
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
    const target = this.find(referenceOf(place) ?? '', place);
    if (!target) this.#report(place.where, brokenReference(place));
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
  const target = pointerKeys(decoded(reference)).reduce((parent, key) => {
    const member = child(parent, key);
    // A whole section, such as all schemas, may be a reference to another file.
    const section = member.json === undefined ? referenceOf(parent) : undefined;
    return section?.startsWith('#/') ? child(pointerKeys(decoded(section)).reduce(child, root), key) : member;
  }, root);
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
function identifiedPlaces(root: Place): Map<string, Place> {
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
