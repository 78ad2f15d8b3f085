import type { JsonObject } from '../api/json.ts';
import type { Resource } from '../api/resources.ts';
import { addLinks, type Knowledge } from '../learn/knowledge.ts';
import type { Link } from '../learn/links.ts';
import type { Tally } from '../learn/tally.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Instance } from './instances.ts';

/** Values for one resource's placeholders that no call has proved yet. */
export interface Guess {
  readonly resource: Resource;
  readonly tally: Tally;
  /** They come from an earlier step, and are not drawn like other inputs. */
  readonly isLinked: boolean;
  /** To be remembered if the guess works. */
  readonly discovered?: Link;
}

/** Where a call's path leads. */
export interface Location {
  /** The placeholders that are decided; the others are drawn like any input. */
  readonly path: JsonObject;
  /** The known instances on the way, outermost first. */
  readonly instances: readonly Instance[];
  readonly guesses: readonly Guess[];
}

/** Takes the answer to a call, or undefined when the guard objected to the path. */
export function creditLocation({ guesses }: Location, visit: Visit | undefined, knowledge: Knowledge): void {
  if (!visit?.succeeded) return guesses[0]?.tally.add(0, visit === undefined || visit.foundNothing ? 1 : 0.3);
  for (const { resource, tally, discovered } of guesses) {
    tally.add(discovered ? 0.3 : 1);
    if (discovered) addLinks(knowledge.waysTo(resource), [discovered]);
  }
}
