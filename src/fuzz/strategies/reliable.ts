import type { Profile } from '../../learn/profile.ts';
import type { Random } from '../../values/random.ts';
import type { Intent } from '../intent.ts';

/** The way to call an operation when what matters is that it works. */
export function reliableIntent({ acceptedPlans, nearMiss, attempts, viability }: Profile, random: Random): Intent {
  const base = random.pick(acceptedPlans);
  // Where nearly everything works, a new call may show something that a copy of an old one cannot.
  if (base && random.chance(viability.mean > 0.9 ? 0.5 : 0.85)) return { base, density: 0 };
  if (!base && nearMiss?.named.size && random.chance(0.6))
    return { base: nearMiss.plan, redraw: nearMiss.named, density: 0 };
  return { density: attempts === 0 ? 0 : random.pick([0, 0.2, 0.5]) };
}
