import type { Field } from '../../learn/field.ts';
import type { Strategy } from './strategy.ts';

const PATIENCE = 4;

/** Keeps the refused call that got furthest, and draws again only what the refusal complained of. */
export const repair: Strategy = {
  appeal: ({ nearMiss, acceptedPlans }) => (nearMiss === undefined ? 0 : acceptedPlans.length === 0 ? 4 : 0.5),
  async play(profile, session) {
    const { random } = session;
    for (let tries = 0; tries < PATIENCE && profile.nearMiss; tries++) {
      const { plan, named } = profile.nearMiss;
      // A vague refusal names nothing, so any field may be the one.
      const redraw = named.size > 0 ? named : new Set([random.pick(plan.root.descendants(60)) as Field]);
      const visit = await session.call(profile.endpoint, { base: plan, redraw, density: 0.3 });
      if (visit?.succeeded) profile.nearMiss = undefined;
      if (visit?.outcome !== 'refused') return;
    }
  },
};
