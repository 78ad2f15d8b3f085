import type { Strategy } from './strategy.ts';

/** Lets the bandits choose every input. */
export const explore: Strategy = {
  appeal: ({ acceptedPlans }) => (acceptedPlans.length === 0 ? 3 : 2),
  play: ({ endpoint }, session) => session.call(endpoint, { density: session.random.pick([0, 0.15, 0.5, 0.9]) }),
};
