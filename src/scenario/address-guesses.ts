import { idAffinity, idNameOf, SAME_NAME, sharesNoun } from '../api/id-names.ts';
import { isObject, type Json } from '../api/json.ts';
import type { Parameter } from '../api/operation.ts';
import { childPointer } from '../api/pointer.ts';
import type { Resource } from '../api/resources.ts';
import { isCollectionOf } from '../api/roles.ts';
import { nounsOf } from '../api/words.ts';
import type { Reference } from '../values/hole.ts';
import { entityOf } from './entity.ts';
import type { Visit } from './visit.ts';

export type Place = Pick<Reference, 'from' | 'pointer'>;

/** Where in a creation's exchange the values of a resource's own placeholders may be. */
export interface AddressGuess {
  readonly places: readonly Place[];
  readonly isStated: boolean;
}

interface RankedPlace extends Place {
  readonly affinity: number;
}

/** The likeliest first. */
export function guessAddress(creation: Visit, resource: Resource): AddressGuess[] {
  const { parameters } = resource;
  const isDirect = isCollectionOf(creation.endpoint.route, resource);
  const combinations = parameters
    .map((parameter) => placesOf(parameter, creation, resource).slice(0, 3))
    .reduce<RankedPlace[][]>((rows, places) => rows.flatMap((row) => places.map((place) => [...row, place])), [[]]);
  const likelihood = (row: RankedPlace[]): number => row.reduce((product, { affinity }) => product * affinity, 1);
  const guesses = combinations
    .sort((one, other) => likelihood(other) - likelihood(one))
    .slice(0, 5)
    .map((places) => ({ places, isStated: isDirect && places.every(({ affinity }) => affinity >= SAME_NAME) }));
  if (!locationLeadsTo(resource, creation)) return guesses;
  const location = fromLocation(parameters.length);
  const textOf = ({ places }: AddressGuess): string => places.map((place) => creation.scalarAt(place)).join('/');
  // A field of the body reads better in a reproduction, and keeps its type.
  const inBody = guesses.find(
    (guess) => guess.places.every(({ from }) => from === 'response') && textOf(guess) === textOf(location),
  );
  return inBody?.isStated ? [inBody, location] : [location, ...guesses];
}

function locationLeadsTo(resource: Resource, creation: Visit): boolean {
  const segments = creation.source('location');
  return Array.isArray(segments) && segments[resource.parameters.length] === resource.collection.split('/').at(-1);
}

function fromLocation(count: number): AddressGuess {
  const places = Array.from(
    { length: count },
    (_, index): Place => ({ from: 'location', pointer: `/${count - 1 - index}` }),
  );
  return { places, isStated: true };
}

function placesOf(parameter: Parameter, creation: Visit, resource: Resource): RankedPlace[] {
  const wanted = idNameOf(parameter.name);
  const isNumeric = parameter.schema.types.includes('integer') && !parameter.schema.types.includes('string');
  const places: RankedPlace[] = [];
  const consider = (from: Place['from'], pointer: string, holder: Json | undefined, weight: number): void => {
    for (const [key, value] of Object.entries(isObject(holder) ? holder : {})) {
      if (typeof value === 'object' || typeof value === 'boolean' || value === '') continue;
      if (isNumeric && !/^-?\d+$/.test(String(value))) continue;
      const affinity = weight * idAffinity(wanted, idNameOf(key), resource.nouns);
      if (affinity > 0) places.push({ from, pointer: childPointer(pointer, key), affinity });
    }
  };
  const entity = entityOf(creation.json);
  const isLast = parameter === resource.parameters.at(-1);
  if (entity) consider('response', entity.pointer, entity.fields, isLast ? 1 : 0.4);
  for (const [key, value] of Object.entries(isLast ? {} : (entity?.fields ?? {}))) {
    if (sharesNoun(nounsOf(key), wanted.nouns))
      consider('response', childPointer(entity?.pointer ?? '', key), value, 1);
  }
  // A server may ignore the id that it is sent, so the request never states the address.
  consider('request', '/body', creation.inputs.body, 0.5);
  consider('request', '/path', creation.inputs.path, isLast ? 0 : 0.9);
  if (typeof creation.json !== 'object' && creation.json !== undefined) {
    places.push({ from: 'response', pointer: '', affinity: 0.5 });
  }
  return places.sort((one, other) => other.affinity - one.affinity);
}
