import { callAt } from '../../scenario/runner.ts';
import { withSources } from '../../scenario/slice.ts';
import type { Call } from '../../http/call.ts';
import { isLive } from '../instances.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import type { Strategy } from './strategy.ts';

/** Sets a call up as usual, deletes something that it rests on, and only then sends it. */
export const orphan: Strategy = {
  appeal: ({ acceptedPlans }) => (acceptedPlans.length > 0 ? 0.7 : 0),
  async play(profile, session) {
    let held: Call | undefined;
    const tamper = (call: Call): undefined => void (held = call);
    await session.call(profile.endpoint, { ...reliableIntent(profile, session.random), tamper });
    if (held === undefined) return;
    const removal = removalBehind(held, session);
    if (removal) await session.perform({ call: removal });
    await session.perform({ call: held });
  },
};

function removalBehind(call: Call, { trace, random, instances, parts }: Session): Call | undefined {
  const steps = [...trace.steps, { call }];
  const direct = withSources(steps, [steps.length - 1]).slice(0, -1);
  // What was put into a resource, like a product into an order, is behind it too.
  const within = [...trace.holdings.values()]
    .filter(({ creation }) => direct.includes(creation.index))
    .flatMap(({ address }) => trace.visitsAt(address));
  const behind = new Set(
    withSources(steps, [
      ...direct,
      ...within.filter((visit) => visit.isWrite && visit.succeeded).map(({ index }) => index),
    ]),
  );
  const removable = [...trace.holdings.values()].filter(
    ({ creation, resource, address }) => behind.has(creation.index) && resource.remove && isLive(instances.at(address)),
  );
  // Deleting a large resource ends most of what the scenario has built.
  const holding = random.weighted(removable, ({ resource }) => 1 / resource.operations.length);
  if (!holding?.resource.remove || (holding.resource.operations.length > 20 && !random.chance(0.05))) return undefined;
  return callAt(parts.endpoints.get(holding.resource.remove.id), holding.references, call.user);
}
