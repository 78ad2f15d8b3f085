import { withValueAt } from '../../api/pointer.ts';
import { leavesOf } from '../../scenario/leaves.ts';
import type { Step } from '../../scenario/scenario.ts';
import type { Visit } from '../../scenario/visit.ts';
import { isHole } from '../../values/hole.ts';
import type { Strategy } from './strategy.ts';

/** Sends an earlier step again, which meets a duplicate, a changed state or something since deleted. */
export const repeat: Strategy = {
  appeal: ({ endpoint }, session) =>
    session.successesOf(endpoint).length === 0 ? 0 : endpoint.role === 'read' ? 0.2 : 1.2,
  play: ({ endpoint }, session) =>
    session.perform(sameAgain(session.random.pick(session.successesOf(endpoint)) as Visit)),
};

/** The visit's step, with its fresh values taken from the visit rather than made anew. */
function sameAgain(visit: Visit): Step {
  const { call } = visit.step;
  const inputs = leavesOf(call.inputs).reduce(
    (all, { pointer, value }) =>
      isHole(value) && value.$hole === 'fresh' ? withValueAt(all, pointer, visit.referenceTo('request', pointer)) : all,
    call.inputs,
  );
  return { call: { ...call, inputs } };
}
