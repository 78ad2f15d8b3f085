import { kindOf } from '../../api/media-type.ts';
import type { Operation } from '../../api/operation.ts';

const accepts = new WeakMap<Operation, string>();

/** The media types of the documented successes, JSON before the others because the most can be learned from it. */
export function acceptOf(operation: Operation): string {
  let accept = accepts.get(operation);
  if (accept === undefined) accepts.set(operation, (accept = buildAccept(operation)));
  return accept;
}

function buildAccept({ responses }: Operation): string {
  const successes = responses.filter(({ status }) => status.startsWith('2'));
  const documented = (successes.length > 0 ? successes : responses.filter(({ status }) => status === 'default'))
    .flatMap(({ contents }) => contents.map(({ mediaType }) => mediaType))
    .filter((mediaType) => /^[\w.+-]+\/([\w.+-]+|\*)$/.test(mediaType));
  const types = [...new Set(documented)];
  if (types.length === 0) return '*/*';
  const json = types.filter((mediaType) => kindOf(mediaType) === 'json');
  const others = types.filter((mediaType) => !json.includes(mediaType));
  return [...json, ...others.map((other) => (json.length > 0 ? `${other};q=0.9` : other)), '*/*;q=0.8'].join(', ');
}
