import type { Json } from '../../api/json.ts';
import { coveringArray } from '../../combine/covering-array.ts';
import type { Field } from '../../learn/field.ts';
import type { Profile } from '../../learn/profile.ts';
import type { Random } from '../../values/random.ts';
import type { Session } from '../session.ts';
import type { Strategy } from './strategy.ts';

const MOST_FACTORS = 40;
const MOST_FACTORS_THREE_WISE = 16;
const MOST_LEVELS = 6;

/** An input's levels: omitted, sent with whatever value works, or sent with one listed value. */
type Level = 'omitted' | 'sent' | { readonly value: Json };

interface Schedule {
  readonly factors: readonly { readonly field: Field; readonly levels: readonly Level[] }[];
  strength: number;
  rows: number[][];
}

/** Covers the optional inputs and listed values pairwise, then three-wise. */
export class Combine implements Strategy {
  readonly #schedules = new Map<Profile, Schedule>();

  appeal(profile: Profile): number {
    if (profile.acceptedPlans.length === 0) return 0;
    const schedule = this.#schedules.get(profile);
    if (schedule === undefined || schedule.strength === 2) return 5;
    return schedule.rows.length > 0 ? 1.5 : 0;
  }

  play(profile: Profile, session: Session): Promise<unknown> {
    const schedule = this.#scheduleOf(profile, session.random);
    const row = schedule.rows.pop() ?? [];
    if (schedule.rows.length === 0 && ++schedule.strength === 3 && schedule.factors.length > 2) {
      const sizes = schedule.factors.slice(0, MOST_FACTORS_THREE_WISE).map(({ levels }) => Math.min(levels.length, 3));
      schedule.rows = coveringArray(sizes, 3, session.random);
    }
    const presence = new Map<Field, boolean>();
    const values = new Map<Field, Json>();
    schedule.factors.slice(0, row.length).forEach(({ field, levels }, index) => {
      const level = levels[row[index] ?? 0];
      presence.set(field, level !== 'omitted');
      if (typeof level === 'object') values.set(field, level.value);
    });
    return session.call(profile.endpoint, { form: profile.forms[0], presence, values, density: 0.3 });
  }

  #scheduleOf(profile: Profile, random: Random): Schedule {
    let schedule = this.#schedules.get(profile);
    if (schedule === undefined) {
      const factors = (profile.forms[0]?.root.descendants(4 * MOST_FACTORS) ?? [])
        .map((field) => ({ field, levels: levelsOf(field) }))
        .filter(({ field, levels }) => levels.length > 1 && !field.isInPath)
        .slice(0, MOST_FACTORS);
      const sizes = factors.map(({ levels }) => levels.length);
      schedule = { factors, strength: 2, rows: sizes.length > 0 ? coveringArray(sizes, 2, random) : [] };
      this.#schedules.set(profile, schedule);
    }
    return schedule;
  }
}

function levelsOf({ schema, required, kind }: Field): Level[] {
  const listed = schema?.enum ?? (schema?.types.includes('boolean') ? [true, false] : []);
  const sent: Level[] =
    kind === 'leaf' && listed.length > 0 ? listed.slice(0, MOST_LEVELS).map((value) => ({ value })) : ['sent'];
  return required ? sent : ['omitted', ...sent];
}
