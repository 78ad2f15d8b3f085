import type { Endpoint, Endpoints } from '../../api/endpoints.ts';
import { sharesNoun } from '../../api/id-names.ts';
import type { Resource } from '../../api/resources.ts';
import type { Peek } from '../trace.ts';
import type { Fixture } from '../fixtures.ts';

/** What the guard's rules may ask about the API. */
export interface Terrain {
  readonly endpoints: Endpoints;
  readonly fixtures: readonly Fixture[];
  readonly peek: Peek;
  /** Whether sending this create twice has given the same thing twice. */
  readonly isUpsert: (creator: Endpoint) => boolean;
  /** False once trying has shown that the user may not create with this operation. */
  readonly canCreateWith: (creator: Endpoint) => boolean;
}

/** Whether the only things of that kind to be had are those that were there before and that nobody lent. */
export function mustBorrow(nouns: readonly string[], { endpoints, canCreateWith, fixtures }: Terrain): boolean {
  return (
    !endpoints.creatorsOf(nouns).some(canCreateWith) &&
    !fixtures.some(({ resource }) => sharesNoun(resource.nouns, nouns))
  );
}

/** The resource that a bare id of that kind addresses. */
export function topResource(nouns: readonly string[], { endpoints }: Terrain): Resource | undefined {
  return endpoints.resourcesCalled(nouns).find(({ parent, parameters }) => !parent && parameters.length === 1);
}
