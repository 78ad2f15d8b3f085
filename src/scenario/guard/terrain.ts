import type { Endpoint, Endpoints } from '../../api/endpoints.ts';
import type { Resource } from '../../api/resources.ts';
import type { Peek } from '../trace.ts';
import type { Fixture } from '../fixtures.ts';

/** What the guard's rules may ask about the API. */
export interface Terrain {
  readonly endpoints: Endpoints;
  readonly fixtures: readonly Fixture[];
  readonly peek: Peek;
  /** False once trying has shown that the user may not create with this operation. */
  readonly canCreateWith: (creator: Endpoint) => boolean;
}

export function isCreatable(nouns: readonly string[], { endpoints, canCreateWith }: Terrain): boolean {
  return endpoints.creatorsOf(nouns).some(canCreateWith);
}

/** The resource that a bare id of that kind addresses. */
export function topResource(nouns: readonly string[], { endpoints }: Terrain): Resource | undefined {
  return endpoints.resourcesCalled(nouns).find(({ parent, parameters }) => !parent && parameters.length === 1);
}
