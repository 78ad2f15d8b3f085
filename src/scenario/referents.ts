import type { Endpoint } from '../api/endpoints.ts';
import { idNameOf, isPersonNoun } from '../api/id-names.ts';
import { pointerKeys } from '../api/pointer.ts';
import { nounsOf } from '../api/words.ts';

/** What an input, going by its name, identifies. */
export interface Referent {
  /** `own-id` and `own-name` identify the very thing that the call writes. */
  readonly kind: 'own-id' | 'own-name' | 'person' | 'thing';
  readonly nouns: readonly string[];
}

export function referentOf(endpoint: Endpoint, pointer: string): Referent | undefined {
  const [, ...keys] = pointerKeys(pointer).filter((key) => !/^(\d+|\*)$/.test(key));
  const { nouns, idWord } = idNameOf(keys.at(-1) ?? '');
  const own = endpoint.nouns;
  const holder = nounsOf(keys.at(-2) ?? '').filter((noun) => noun !== 'data');
  const noun = nouns.at(-1) ?? holder.at(-1);
  if (noun === 'email' || /^(username|login)$/.test(idWord ?? '')) return { kind: 'person', nouns: ['user'] };
  if (idWord !== undefined && (noun === undefined || (own.includes(noun) && nouns.length <= 1))) {
    return { kind: /^(id|uuid|guid|uid|pk|identifier)$/.test(idWord) ? 'own-id' : 'own-name', nouns: own };
  }
  if (noun === undefined) return undefined;
  if (noun === 'by' || isPersonNoun(noun)) return { kind: 'person', nouns: [noun] };
  return { kind: 'thing', nouns: noun === 'parent' ? own : [noun] };
}
