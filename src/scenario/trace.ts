import { isPersonNoun, sharesNoun } from '../api/id-names.ts';
import type { Json } from '../api/json.ts';
import type { Resource } from '../api/resources.ts';
import type { Holding } from './holding.ts';
import type { Step } from './scenario.ts';
import type { Visit } from './visit.ts';

/** Reads a resource outside the scenario's steps; undefined when it has no operation for that. */
export type Peek = (
  trace: Trace,
  resource: Resource,
  values: readonly Json[],
  user?: string,
) => Promise<Visit | undefined>;

/** A visit that made something new. */
export interface Creation {
  readonly visit: Visit;
  /** Its ids and names, as text. */
  readonly ids: () => ReadonlySet<string>;
  readonly holdings: readonly Holding[];
}

/** What a scenario has done so far. */
export class Trace {
  readonly visits: Visit[] = [];
  readonly holdings = new Map<string, Holding>();
  /** Whether or not what they made has an address. */
  readonly creations = new Map<Visit, Creation>();
  /** The values made up for this trace, which nothing that was there before can have. */
  readonly freshValues = new Set<Json>();
  /** The bytes of response bodies that it keeps. */
  size = 0;
  /** True while it holds the solo gate. */
  alone = false;
  readonly #byAddress = new Map<string, Visit[]>();

  get steps(): Step[] {
    return this.visits.map(({ step }) => step);
  }

  add(visit: Visit): void {
    this.visits.push(visit);
    this.size += visit.exchange.response?.body.length ?? 0;
    for (const address of visit.addresses) {
      const earlier = this.#byAddress.get(address);
      if (earlier) earlier.push(visit);
      else this.#byAddress.set(address, [visit]);
    }
  }

  /** The visits to an address or to anything under it, oldest first. */
  visitsAt(address: string): readonly Visit[] {
    return this.#byAddress.get(address) ?? [];
  }

  /** The holding at which the visit's path ends. */
  holdingAt(visit: Visit): Holding | undefined {
    return visit.endpoint.route.item && this.holdings.get(visit.addresses.at(-1) as string);
  }

  holdingsFrom(creation: Visit): readonly Holding[] {
    return this.creations.get(creation)?.holdings ?? [];
  }

  /** Whether the values identify something of that kind which the trace created. */
  hasCreated(nouns: readonly string[], values: readonly Json[]): boolean {
    const kinds = nouns.some(isPersonNoun) ? [...nouns, 'user'] : nouns;
    const texts = values.map((value) => (typeof value === 'object' ? '' : String(value)));
    return [...this.creations.values()].some(
      ({ visit, ids }) => sharesNoun(visit.endpoint.nouns, kinds) && texts.every((text) => ids().has(text)),
    );
  }

  /** A fresh number could be a real id by chance, which fresh text could not. */
  isFreshText(value: Json | undefined): boolean {
    return typeof value === 'string' && this.freshValues.has(value);
  }

  /** Whether the value is fresh, or too odd to be the name or id of anything. */
  isMadeUp(value: Json | undefined): boolean {
    if (value === undefined || this.freshValues.has(value)) return true;
    if (typeof value === 'number') return value < 0 || value >= 2 ** 31 - 1;
    if (typeof value === 'bigint') return value < 0n || value >= 2n ** 63n - 1n;
    // Servers trim text and read "12abc" as 12, and a wildcard may match everything.
    return (
      typeof value === 'string' && !/^\s*(\+?\d|[%*.]+$|[@#]?[\p{L}_][\p{L}\p{N}_ .@':/+-]{0,99}\s*$)/u.test(value)
    );
  }
}
