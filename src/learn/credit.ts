import { valueAt } from '../api/pointer.ts';
import type { Visit } from '../scenario/visit.ts';
import { isHole } from '../values/hole.ts';
import type { Random } from '../values/random.ts';
import type { Field } from './field.ts';
import type { Plan } from './plan.ts';
import { keep } from './pools.ts';
import type { Profile } from './profile.ts';

const MOST_PLANS = 12;
const MOST_VALUES = 8;
/** What getting past the usual complaint is worth, where a success is worth 1. */
const PROGRESS_REWARD = 0.25;

export function creditSuccess(profile: Profile, plan: Plan, random: Random): void {
  rewardChoices(plan, 1, () => 1);
  for (const [field, { value }] of plan.choices) {
    if (value !== undefined && !isHole(value)) keep(field.accepted, value, MOST_VALUES, random);
  }
  const { root, mediaType, choices } = plan;
  keep(profile.acceptedPlans, { root, mediaType, choices }, MOST_PLANS, random);
}

/** Blames the fields that the message names or echoes, or else all of them a little. */
export function creditRefusal(profile: Profile, plan: Plan, visit: Visit, message: string): void {
  const sent = new Map<Field, string>();
  for (const field of plan.choices.keys()) {
    const value = field.kind === 'leaf' ? valueAt(visit.inputs, field.pointer) : undefined;
    if (typeof value === 'string' || typeof value === 'number') sent.set(field, String(value));
  }
  const { named, progress } = profile.refusals.read(message, plan, sent);
  const isNamed = (field: Field): boolean => named.has(field) || (field.parent !== undefined && isNamed(field.parent));
  if (named.size === 0) rewardChoices(plan, PROGRESS_REWARD * progress, () => 0.6);
  else rewardChoices(plan, 0, (field) => (isNamed(field) ? 1.5 : 0.1));

  const { nearMiss } = profile;
  if (nearMiss) nearMiss.progress *= 0.8;
  if (progress >= (nearMiss?.progress ?? 0) - 0.1) {
    const { root, mediaType, choices } = plan;
    profile.nearMiss = {
      plan: { root, mediaType, choices },
      named: new Set([...named].flatMap((field) => [field, ...field.descendants(20)])),
      progress,
    };
  }
}

function rewardChoices({ root, choices }: Plan, reward: number, shareOf: (field: Field) => number): void {
  const rewardChildren = (parent: Field): void => {
    for (const field of parent.children) {
      const choice = choices.get(field);
      const share = shareOf(field);
      if (choice === undefined && field.schema) field.absent.add(reward, share);
      else {
        field.present.add(reward, share);
        choice?.source?.tally.add(reward, share);
        rewardChildren(field);
      }
    }
  };
  rewardChildren(root);
}
