import { areSiblings } from '../prepare.ts';
import { reliableIntent } from './reliable.ts';
import type { Strategy } from './strategy.ts';

/** Tries an operation that has never worked as the step after one that has, which is how a business flow is found. */
export const advance: Strategy = {
  appeal: ({ successes, attempts }) => (successes === 0 && attempts > 2 ? 2 : 0),
  play(profile, session) {
    const { knowledge, random, parts } = session;
    const { endpoint } = profile;
    const writes = parts.endpoints.all.filter(
      (other) =>
        other.role !== 'read' &&
        other.route.stops.length >= endpoint.route.stops.length &&
        areSiblings(other, endpoint),
    );
    const before = random.weighted(writes, (write) => {
      const { successes, preparations } = knowledge.profileOf(write);
      return successes === 0
        ? 0
        : ((write.role === 'delete' ? 0.1 : 1) * (1 + preparations.best.length)) / Math.sqrt(knowledge.costOf([write]));
    });
    const preparation = before && [...knowledge.profileOf(before).preparations.best, before];
    return session.call(endpoint, { ...reliableIntent(profile, random), preparation });
  },
};
