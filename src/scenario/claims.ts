import { type Endpoint, mayCreateItem } from '../api/endpoints.ts';
import { lazy } from '../api/lazy.ts';
import { childPointer } from '../api/pointer.ts';
import type { Resource } from '../api/resources.ts';
import { isCollectionOf } from '../api/roles.ts';
import { type AddressGuess, guessAddress } from './address-guesses.ts';
import { entityOf } from './entity.ts';
import { referentOf } from './guard/referents.ts';
import { type Holding, holdingAt, pathReferences } from './holding.ts';
import { movesAfter } from './moves.ts';
import { showsCreation } from './proof-of-creation.ts';
import type { Creation, Peek, Trace } from './trace.ts';
import type { Visit } from './visit.ts';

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

  constructor(
    readonly peek: Peek,
    readonly isSurelyNew: (creation: Visit, trace: Trace) => Promise<boolean> | boolean,
  ) {}

  async from(write: Visit, trace: Trace): Promise<Creation | undefined> {
    const { role, route, creates } = write.endpoint;
    if (role === 'create') {
      if (!write.succeeded || !(await this.isSurelyNew(write, trace))) return undefined;
      const holdings: Holding[] = [];
      for (const resource of creates) {
        const holding = await this.#locate(resource, write, trace);
        if (holding) holdings.push(holding);
      }
      return creationOf(write, holdings);
    }
    const held = trace.holdings.get(write.addresses.at(-1) ?? '');
    if (held && !(held.deletion && mayCreateItem(write.endpoint))) {
      const moved = role === 'delete' ? [] : await movesAfter(write, held, trace, this.peek);
      return moved.length > 0 ? creationOf(write, moved) : undefined;
    }
    const isNewAddress =
      held || write.pathValues.slice(route.stops.at(-1)?.start).some((value) => trace.isMadeUp(value));
    const put =
      write.succeeded &&
      route.item &&
      mayCreateItem(write.endpoint) &&
      isNewAddress &&
      holdingAt(route.item, pathReferences(write), write, trace, write.status === 201);
    return put ? creationOf(write, [put]) : undefined;
  }

  async #locate(resource: Resource, creation: Visit, trace: Trace): Promise<Holding | undefined> {
    const experience = this.#experienceOf(creation.endpoint, resource);
    if (experience.hits === 0 && experience.misses >= HOPELESS_AFTER) return undefined;
    if (experience.hits === 0) experience.guesses = guessAddress(creation, resource);
    const { route } = creation.endpoint;
    const parent = route.stops.find((stop) => stop.resource === resource.parent);
    const above = pathReferences(creation).slice(0, parent?.end ?? 0);
    const hasOwnParent = creation.addresses.some(
      (address) => parent && trace.holdings.get(address)?.resource === parent.resource,
    );
    const isOurs = hasOwnParent || isCollectionOf(route, resource);
    const isTrusted = experience.hits >= TRUSTED_AFTER;
    for (const guess of experience.guesses) {
      const own = guess.places.map(({ from, pointer }) => creation.referenceTo(from, pointer));
      const holding = holdingAt(resource, [...above, ...own], creation, trace, guess.isStated);
      if (holding === undefined) continue;
      const isStated = guess.isStated && isOurs;
      const read =
        isStated && isTrusted ? undefined : await this.peek(trace, resource, holding.values, creation.step.call.user);
      const isFresh = holding.values.slice(above.length).some((value) => trace.isFreshText(value));
      const isConfirmed = read?.succeeded
        ? isFresh || showsCreation(read, creation, trace, isOurs, isStated)
        : isStated || (isFresh && !read);
      if (!isConfirmed) continue;
      experience.hits++;
      // One odd creation must not displace a guess that has kept working.
      if (!isTrusted) experience.guesses = [guess, ...experience.guesses.filter((each) => each !== guess)];
      return holding;
    }
    experience.misses++;
    return undefined;
  }

  #experienceOf(creator: Endpoint, resource: Resource): Experience {
    const byResource = this.#experience.get(creator) ?? new Map<Resource, Experience>();
    const experience = byResource.get(resource) ?? { guesses: [], hits: 0, misses: 0 };
    this.#experience.set(creator, byResource.set(resource, experience));
    return experience;
  }
}

function creationOf(visit: Visit, holdings: readonly Holding[]): Creation {
  const ids = lazy(() => {
    const named = Object.entries(entityOf(visit.json)?.fields ?? {}).flatMap(([key, id]) => {
      const kind = referentOf(visit.endpoint, childPointer('/body', key))?.kind;
      // A name such as "7" must not pass for the id of something else.
      return kind === 'own-id' || (kind === 'own-name' && Number.isNaN(Number(id))) ? [id] : [];
    });
    const mine = holdings.filter(({ creation }) => creation === visit);
    const addressed = mine.flatMap(({ resource, values }) => values.slice(-resource.parameters.length));
    return new Set([...named, ...addressed].flatMap((id) => (typeof id === 'object' || id === '' ? [] : String(id))));
  });
  return { visit, holdings, ids };
}
