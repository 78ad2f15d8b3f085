import type { Json } from '../api/json.ts';
import type { Inputs } from '../http/call.ts';
import { isHole, type Reference } from '../values/hole.ts';
import { leavesOf, mapLeaves } from './leaves.ts';
import type { Step } from './scenario.ts';

export function isReference(value: Json | undefined): value is Reference {
  return isHole(value) && value.$hole === 'reference';
}

export function mapReferences(step: Step, change: (reference: Reference) => Json): Step {
  const inputs = mapLeaves(step.call.inputs, (leaf) => (isReference(leaf) ? change(leaf) : leaf)) as Inputs;
  return { ...step, call: { ...step.call, inputs } };
}

/** The given steps and all that they take values from, in order. */
export function withSources(steps: readonly Step[], wanted: Iterable<number>): number[] {
  const kept = new Set(wanted);
  for (const index of kept) {
    for (const { value } of leavesOf(steps[index]?.call.inputs ?? {})) if (isReference(value)) kept.add(value.step);
  }
  return [...kept].sort((one, other) => one - other);
}

/** Those steps, in the given order, as a list of their own. `indexes` must hold every source of each. */
export function pickSteps(steps: readonly Step[], indexes: readonly number[]): Step[] {
  return indexes.map((index) =>
    mapReferences(steps[index] as Step, (reference) => ({ ...reference, step: indexes.indexOf(reference.step) })),
  );
}

export function sliceSteps(steps: readonly Step[], wanted: Iterable<number>): Step[] {
  return pickSteps(steps, withSources(steps, wanted));
}
