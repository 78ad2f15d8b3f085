import { fieldsOf, type Place, type Report } from './place.ts';
import { type Part, readPart } from './read-part.ts';
import { NULLABLE_KEYWORDS } from './read-types.ts';
import { FAILURE_KEY, type References, referenceOf } from './references.ts';

/** Before OpenAPI 3.1 nothing beside a `$ref` counts, but whoever writes these there means them. */
const ALWAYS_BESIDE_REFERENCE = new Set([...NULLABLE_KEYWORDS, 'readOnly', 'writeOnly']);

/** Reads each schema of a document once, and follows `$ref` and `allOf`. */
export class Parts {
  readonly references: References;
  readonly report: Report;
  readonly #appliesSiblings: boolean;
  readonly #read = new Map<string, { readonly part: Part; readonly includes: readonly Place[] }>();

  constructor(references: References, report: Report, appliesSiblings: boolean) {
    this.references = references;
    this.report = report;
    this.#appliesSiblings = appliesSiblings;
  }

  /** Where the schema at a place really is: past every reference that adds nothing to its target. */
  home(place: Place): Place {
    const adds = (link: Place): boolean => Object.keys(fieldsOf(link)).some((key) => this.#countsBesideReference(key));
    return this.references.follow(place, adds) ?? { json: true, where: place.where };
  }

  /** The parts at these places and all that they include, each once, outermost first. */
  at(places: readonly Place[]): Part[] {
    const parts = new Set<Part>();
    const pending = places.toReversed();
    for (let place = pending.pop(); place; place = pending.pop()) {
      const home = this.home(place);
      const entry = this.#read.get(home.where) ?? this.#readAt(home);
      if (parts.has(entry.part)) continue;
      parts.add(entry.part);
      pending.push(...entry.includes.toReversed());
    }
    return [...parts];
  }

  #readAt(place: Place): { part: Part; includes: readonly Place[] } {
    const refers = referenceOf(place) !== undefined;
    const target = refers ? this.references.target(place) : undefined;
    const part = readPart(refers ? this.#besideReference(place) : place, this.report);
    const entry = { part, includes: target ? [target, ...part.children.allOf] : part.children.allOf };
    this.#read.set(place.where, entry);
    return entry;
  }

  #besideReference(place: Place): Place {
    if (this.#appliesSiblings) return place;
    const kept = Object.entries(fieldsOf(place)).filter(([key]) => this.#countsBesideReference(key));
    return { json: Object.fromEntries(kept), where: place.where };
  }

  #countsBesideReference(key: string): boolean {
    return this.#appliesSiblings ? key !== '$ref' && key !== FAILURE_KEY : ALWAYS_BESIDE_REFERENCE.has(key);
  }
}
