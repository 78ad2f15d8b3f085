import { isSameNoun, nounsOf } from './words.ts';

/** Words that name an identifier. Those in one row stand in for each other, the likeliest first. */
const ID_WORDS = [
  ['id', 'uuid', 'guid', 'uid', 'identifier', 'pk', 'key', 'code'],
  ['name', 'login', 'username', 'slug', 'handle', 'title'],
  ['number', 'index', 'no', 'num', 'iid'],
  ['sha', 'hash', 'ref', 'digest'],
  ['path', 'filepath', 'filename'],
];
const ROW_OF = new Map(ID_WORDS.flatMap((row) => row.map((word) => [word, row] as const)));

const PERSON =
  /^(user|username|login|account|member|owner|author|assignee|reviewer|approver|collaborator|follower|following|friend|recipient|receiver|sender|participant|person|customer|employee|manager|admin|contact|patient|student|profile|creator|requester|requestor|reporter|agent|watcher|subscriber|editor|moderator|operator|invitee|attendee|guest|buyer|seller|payer|payee|teacher|doctor|driver|supervisor|staff|client|mention)$/;

export function isIdWord(word: string): boolean {
  return ROW_OF.has(word);
}

export function isPersonNoun(word: string): boolean {
  return PERSON.test(word);
}

export function sharesNoun(some: readonly string[], others: readonly string[]): boolean {
  return some.some((one) => others.some((other) => isSameNoun(one, other)));
}

/** A name taken apart: `parentOrderId` is about a parent order, and asks for its `id`. */
export interface IdName {
  readonly whole: string;
  readonly nouns: readonly string[];
  readonly idWord?: string;
}

/** What the object around the last key is called. Envelopes, as JSON:API has them, do not count. */
export function holderNouns(keys: readonly string[]): string[] {
  return nounsOf(keys.slice(0, -1).findLast((key) => !/^(\d+|data|attributes|relationships)$/.test(key)) ?? '');
}

export function idNameOf(name: string): IdName {
  const words = nounsOf(name);
  return { whole: words.join(''), nouns: words.filter((word) => !isIdWord(word)), idWord: words.findLast(isIdWord) };
}

/** From this affinity on, a field is beyond doubt the one that is asked for. */
export const SAME_NAME = 0.95;

/** How likely, from 0 to 1, a field of a thing called `nouns` is what an input that refers to that thing wants. */
export function idAffinity(wanted: IdName, field: IdName, nouns: readonly string[]): number {
  if (wanted.whole === field.whole) return 1;
  if (field.idWord === undefined) return 0;
  // A field such as `owner_id` identifies some other thing.
  if (field.nouns.length > 0 && !sharesNoun(field.nouns, nouns) && !sharesNoun(field.nouns, wanted.nouns)) return 0;
  if (wanted.idWord === field.idWord) return SAME_NAME;
  const row = ROW_OF.get(field.idWord) as string[];
  const rank = 1 - row.indexOf(field.idWord) / 12;
  if (wanted.idWord === undefined) return 0.65 * rank;
  return (ROW_OF.get(wanted.idWord) === row ? 0.8 : 0.25) * rank;
}
