import type { Endpoint } from '../api/endpoints.ts';
import { isSecretName, type Secrets } from '../http/secrets.ts';
import { isHole } from '../values/hole.ts';
import { leavesOf } from './leaves.ts';
import type { Visit } from './visit.ts';

const LOOKS_AT_EACH_OPERATION = 5;

/** Tells `secrets` of what the response hands out, and says whether there was anything. */
export function noteSecrets(visit: Visit, secrets: Secrets): boolean {
  const { endpoint, exchange, step, holes } = visit;
  const isAboutSecrets = [...endpoint.nouns, ...endpoint.route.nouns].some(
    (noun) => isSecretName(noun) || /^(key|login|signin)$/.test(noun),
  );
  const madeUp = leavesOf(step.call.inputs).map(({ value }) =>
    isHole(value) ? value.$hole === 'fresh' && holes.get(value) : value,
  );
  const sent = madeUp.filter((value) => typeof value === 'string').join('\n');
  return (
    exchange.response !== undefined && secrets.addHandedOut(exchange.response, isAboutSecrets && visit.succeeded, sent)
  );
}

/** A secret from one scenario can turn up in another's error, so operations that hand any out are watched throughout. */
export function secretWatcher(secrets: Secrets): (visit: Visit) => void {
  const looksLeft = new Map<Endpoint, number>();
  return (visit) => {
    const left = looksLeft.get(visit.endpoint) ?? LOOKS_AT_EACH_OPERATION;
    if (left > 0 && visit.succeeded) looksLeft.set(visit.endpoint, noteSecrets(visit, secrets) ? Infinity : left - 1);
  };
}
