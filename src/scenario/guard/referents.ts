import type { Endpoint } from '../../api/endpoints.ts';
import { holderNouns, idNameOf, isPersonNoun } from '../../api/id-names.ts';
import { pointerKeys } from '../../api/pointer.ts';

/** What an input, going by its name, identifies. */
export interface Referent {
  /** `own-id` and `own-name` identify the very thing that the call writes. */
  readonly kind: 'own-id' | 'own-name' | 'person' | 'thing';
  readonly nouns: readonly string[];
  /** It is the id of the nested object that it stands in. */
  readonly isHoldersId?: boolean;
}

const PRIMARY_KEY = /^(id|uuid|guid|uid|pk|identifier)$/;
const NATURAL_KEY = /^(sku|isbn|ean|upc|gtin|vin|iban|barcode|serial|reference|alias|domain|hostname)$/;
const MOST_CACHED = 500;

const caches = new WeakMap<Endpoint, Map<string, Referent | undefined>>();

export function referentOf(endpoint: Endpoint, pointer: string): Referent | undefined {
  const cache = caches.get(endpoint) ?? new Map<string, Referent | undefined>();
  if (cache.has(pointer)) return cache.get(pointer);
  const referent = classify(endpoint.nouns, pointer);
  if (cache.size < MOST_CACHED) caches.set(endpoint, cache.set(pointer, referent));
  return referent;
}

function classify(own: readonly string[], pointer: string): Referent | undefined {
  const [, ...keys] = pointerKeys(pointer).filter((key) => !/^\d+$/.test(key));
  const { nouns, idWord } = idNameOf(keys.at(-1) ?? '');
  const holder = holderNouns(keys);
  const noun = nouns.at(-1) ?? holder.at(-1);
  const isPrimary = PRIMARY_KEY.test(idWord ?? '');
  if (noun === 'email' || idWord === 'username' || idWord === 'login') return { kind: 'person', nouns: ['user'] };
  if (idWord !== undefined && (noun === undefined || (own.includes(noun) && nouns.length <= 1))) {
    return { kind: isPrimary ? 'own-id' : 'own-name', nouns: own };
  }
  if (noun === undefined) return undefined;
  if (NATURAL_KEY.test(noun) && holder.length === 0 && !isPrimary) return { kind: 'own-name', nouns: own };
  if (noun === 'by' || isPersonNoun(noun)) return { kind: 'person', nouns: [noun] };
  return { kind: 'thing', nouns: noun === 'parent' ? own : [noun], isHoldersId: isPrimary && holder.includes(noun) };
}
