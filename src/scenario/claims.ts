import { type Endpoint, mayCreateItem } from '../api/endpoints.ts';
import { idNameOf } from '../api/id-names.ts';
import { isObject, type Json } from '../api/json.ts';
import { childPointer, valueAt } from '../api/pointer.ts';
import { addressOf, type Resource } from '../api/resources.ts';
import { isCollectionOf } from '../api/roles.ts';
import { keepsRoute } from '../http/compile-call.ts';
import type { Reference } from '../values/hole.ts';
import { type AddressGuess, guessAddress } from './address-guesses.ts';
import { entityOf, isSameEntity } from './entity.ts';
import { referentOf } from './guard/referents.ts';
import { isSurelyNew, showsCreation } from './proof-of-creation.ts';
import { isReference } from './slice.ts';
import type { Creation, Holding, Trace } from './trace.ts';
import type { Visit } from './visit.ts';

/** Reads a resource outside the scenario's steps; undefined when it has no operation for that. */
export type Peek = (
  trace: Trace,
  resource: Resource,
  values: readonly Json[],
  user?: string,
) => Promise<Visit | undefined>;

interface Experience {
  guesses: AddressGuess[];
  hits: number;
  misses: number;
}

const TRUSTED_AFTER = 3;
const HOPELESS_AFTER = 8;

/** Works out what a write has created. A wrong claim would get someone else's data deleted, so doubt claims nothing. */
export class Claims {
  readonly #experience = new Map<Endpoint, Map<Resource, Experience>>();

  constructor(readonly peek: Peek) {}

  /** Takes a write that succeeded. */
  async from(write: Visit, trace: Trace): Promise<Creation | undefined> {
    const { role, route, creates } = write.endpoint;
    if (role === 'create') {
      if (!isSurelyNew(write, trace)) return undefined;
      const holdings: Holding[] = [];
      for (const resource of creates) {
        const holding = await this.#locate(resource, write, trace);
        if (holding) holdings.push(holding);
      }
      return creationOf(write, holdings);
    }
    const held = trace.holdings.get(write.addresses.at(-1) ?? '');
    if (held) return role === 'delete' ? undefined : this.#afterRename(held, write, trace);
    const ownValues = write.pathValues.slice(route.stops.at(-1)?.start);
    if (!route.item || !mayCreateItem(write.endpoint) || !ownValues.some((value) => trace.isMadeUp(value)))
      return undefined;
    return creationOf(write, holdingOf(route.item, pathReferences(write), write, trace, write.status === 201));
  }

  async #locate(resource: Resource, creation: Visit, trace: Trace): Promise<Holding | undefined> {
    const experience = this.#experienceOf(creation.endpoint, resource);
    if (experience.hits === 0 && experience.misses >= HOPELESS_AFTER) return undefined;
    if (experience.hits === 0) experience.guesses = guessAddress(creation, resource);
    const { route } = creation.endpoint;
    const parent = route.stops.find((stop) => stop.resource === resource.parent);
    const above = pathReferences(creation).slice(0, parent?.end ?? 0);
    const isOurs = isCollectionOf(route, resource) || isUnderHolding(creation, trace, resource.parent);
    for (const guess of experience.hits >= TRUSTED_AFTER ? experience.guesses.slice(0, 2) : experience.guesses) {
      const own = guess.places.map(({ from, pointer }) => creation.referenceTo(from, pointer));
      const [holding] = holdingOf(resource, [...above, ...own], creation, trace, guess.isStated);
      if (holding === undefined) continue;
      const isStated = guess.isStated && isOurs;
      const trusted = isStated && experience.hits >= TRUSTED_AFTER;
      const read = trusted ? undefined : await this.peek(trace, resource, holding.values, creation.step.call.user);
      const isFresh = holding.values
        .slice(above.length)
        .some((value) => typeof value === 'string' && trace.freshValues.has(value));
      const confirmed = read?.succeeded
        ? isFresh || showsCreation(read, creation, trace, isOurs, isStated)
        : isStated || (isFresh && !read);
      if (!confirmed) continue;
      experience.hits++;
      if (experience.guesses[0] !== guess)
        experience.guesses = [guess, ...experience.guesses.filter((each) => each !== guess)];
      return holding;
    }
    experience.misses++;
    return undefined;
  }

  /** A resource whose address holds its name moves when it is renamed. */
  async #afterRename(held: Holding, write: Visit, trace: Trace): Promise<Creation | undefined> {
    const { body } = write.inputs;
    const oldName = held.values.at(-1);
    const isNamed = typeof oldName === 'string' && !/^(\d+|(?=.*\d)[\da-f-]{16,})$/i.test(oldName);
    for (const [key, name] of Object.entries(isNamed && isObject(body) ? body : {})) {
      if (typeof name !== 'string' || name === oldName || idNameOf(key).idWord === undefined) continue;
      const references = [...held.references.slice(0, -1), write.referenceTo('request', childPointer('/body', key))];
      const [moved] = holdingOf(held.resource, references, write, trace, false);
      const read = moved && (await this.peek(trace, held.resource, moved.values, write.step.call.user));
      if (moved === undefined || !read?.succeeded) continue;
      const isSame = [write, held.creation].some(({ json }) => isSameEntity(entityOf(json), entityOf(read.json)));
      if (isSame || trace.freshValues.has(name)) return creationOf(write, [moved]);
    }
    return undefined;
  }

  #experienceOf(creator: Endpoint, resource: Resource): Experience {
    const byResource = this.#experience.get(creator) ?? new Map<Resource, Experience>();
    const experience = byResource.get(resource) ?? { guesses: [], hits: 0, misses: 0 };
    this.#experience.set(creator, byResource.set(resource, experience));
    return experience;
  }
}

/** References to the visit's placeholders, straight to where each value came from. */
export function pathReferences(visit: Visit): Reference[] {
  return visit.endpoint.route.parameters.map(({ name }) => {
    const pointer = childPointer('/path', name);
    const given = valueAt(visit.step.call.inputs, pointer);
    return isReference(given) ? given : visit.referenceTo('request', pointer);
  });
}

function holdingOf(
  resource: Resource,
  references: Reference[],
  creation: Visit,
  trace: Trace,
  isStated: boolean,
): Holding[] {
  const values = references.map((reference) => trace.visits[reference.step]?.scalarAt(reference) ?? null);
  if (!values.every((value) => value !== null && keepsRoute(value))) return [];
  return [{ resource, address: addressOf(resource, values), references, values, creation, isStated }];
}

function creationOf(visit: Visit, holdings: readonly Holding[]): Creation {
  const { endpoint, json } = visit;
  const named = Object.entries(entityOf(json)?.fields ?? {}).filter(([key]) =>
    referentOf(endpoint, childPointer('/body', key))?.kind.startsWith('own'),
  );
  const addressed = holdings.flatMap(({ resource, values }) => values.slice(-resource.parameters.length));
  const ids = [...named.map(([, id]) => id), ...addressed].flatMap((id) => (typeof id === 'object' ? [] : String(id)));
  return { visit, holdings, ids: new Set(ids) };
}

function isUnderHolding(visit: Visit, trace: Trace, parent?: Resource): boolean {
  return visit.addresses.some((address) => parent !== undefined && trace.holdings.get(address)?.resource === parent);
}
