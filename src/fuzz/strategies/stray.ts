import { childPointer, withValueAt } from '../../api/pointer.ts';
import type { Call } from '../../http/call.ts';
import { reliableIntent } from './reliable.ts';
import type { Strategy } from './strategy.ts';

/** Swaps one resource in the path for another that the scenario knows: a deleted one, or another parent's child. */
export const stray: Strategy = {
  appeal: ({ endpoint, acceptedPlans }) => (acceptedPlans.length > 0 ? 0.4 * endpoint.route.stops.length : 0),
  play(profile, session) {
    const { random, instances } = session;
    const { stops, parameters } = profile.endpoint.route;
    const tamper = (call: Call): Call | undefined => {
      const stop = random.pick(stops);
      const other = stop && random.weighted(instances.of(stop.resource), ({ isDeleted }) => (isDeleted ? 3 : 1));
      if (stop === undefined || other === undefined) return undefined;
      let { inputs } = call;
      for (let index = stop.start; index < stop.end; index++) {
        inputs = withValueAt(inputs, childPointer('/path', parameters[index]?.name ?? ''), other.inputs[index]);
      }
      return { ...call, inputs };
    };
    return session.call(profile.endpoint, { ...reliableIntent(profile, random), tamper });
  },
};
