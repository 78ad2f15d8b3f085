import type { Json } from '../api/json.ts';
import { childPointer, valueAt, withValueAt } from '../api/pointer.ts';
import type { Inputs } from '../http/call.ts';
import { isHole } from '../values/hole.ts';
import { isContainer, leavesOf } from './leaves.ts';
import type { Step } from './scenario.ts';
import { isReference, pickSteps, withSources } from './slice.ts';

export interface ShrinkAdvice {
  /** Whether the schema lets the input be left out. */
  isOptional(step: Step, pointer: string): boolean;
  /** By pointer, a value that usually works for each input that the step has or must have. */
  ordinaryValues(step: Step): ReadonlyMap<string, Json>;
}

export interface Shrunk {
  readonly steps: readonly Step[];
  /** The inputs of the last step that the failure needs just as they are. */
  readonly triggers: readonly string[];
}

/** Shortens steps whose last one fails. The predicate says no to everything once it has had enough. */
export class Shrinker {
  #steps: readonly Step[];

  constructor(
    steps: readonly Step[],
    readonly stillFails: (steps: readonly Step[]) => Promise<boolean>,
    readonly advice: ShrinkAdvice,
  ) {
    this.#steps = steps;
  }

  /** `isMute` says that the predicate cannot tell one cause from another. */
  async shrink(isMute: boolean): Promise<Shrunk> {
    // Variants of the last step are the cheapest to try, and say the most.
    const triggers = await this.#simplifyLast();
    await this.#dropSteps();
    // With a trigger, the same answer to a missing resource may well have another cause.
    if (triggers.length === 0 || !isMute) await this.#dropSetUp();
    for (let index = this.#steps.length - 2; index >= 0; index--)
      await this.#dropInputs(index, this.#optionalsOf(index));
    if (this.#steps.length > 2) await this.#dropSteps();
    return { steps: this.#steps, triggers };
  }

  get #last(): number {
    return this.#steps.length - 1;
  }

  async #try(steps: readonly Step[]): Promise<boolean> {
    if (!(await this.stillFails(steps))) return false;
    this.#steps = steps;
    return true;
  }

  #tryInputs(index: number, inputs: Inputs): Promise<boolean> {
    const step = this.#steps[index] as Step;
    return this.#try(this.#steps.with(index, { ...step, call: { ...step.call, inputs } }));
  }

  #inputsOf(index: number): Inputs {
    return (this.#steps[index] as Step).call.inputs;
  }

  /** Removes runs of steps, long runs first, but never a step that a remaining one takes a value from. */
  async #dropSteps(): Promise<void> {
    const tried = new Set<string>();
    for (let run = this.#last; run >= 1; run = run === 1 ? 0 : Math.ceil(run / 2)) {
      for (let end = this.#last; end > 0; end = Math.min(end - run, this.#last)) {
        const wanted = [...this.#steps.keys()].filter((index) => index < end - run || index >= end);
        const kept = withSources(this.#steps, wanted);
        if (kept.length === this.#steps.length || tried.has(kept.join())) continue;
        tried.add(kept.join());
        if (await this.#try(pickSteps(this.#steps, kept))) tried.clear();
      }
    }
  }

  /** Some failures do not need the resources to exist at all. */
  async #dropSetUp(): Promise<void> {
    const step = this.#steps[this.#last] as Step;
    let { inputs } = step.call;
    const ordinaryValues = this.advice.ordinaryValues(step);
    for (const { pointer, value } of leavesOf(inputs)) {
      if (!isReference(value)) continue;
      const ordinary = ordinaryValues.get(pointer);
      if (ordinary === undefined) return;
      inputs = withValueAt(inputs, pointer, ordinary);
    }
    if (this.#last > 0) await this.#try([{ ...step, call: { ...step.call, inputs } }]);
  }

  async #simplifyLast(): Promise<string[]> {
    const index = this.#last;
    const step = this.#steps[index] as Step;
    const { override, mediaType, ...plain } = step.call;
    const triggers: string[] = [];
    if ((override || mediaType) && !(await this.#try(this.#steps.with(index, { ...step, call: plain })))) {
      triggers.push(...(override ? Object.keys(override) : ['mediaType']));
    }
    await this.#dropInputs(index, this.#optionalsOf(index));
    for (const [pointer, ordinary] of this.advice.ordinaryValues(this.#steps[index] as Step)) {
      const value = valueAt(this.#inputsOf(index), pointer);
      const isOrdinary = isHole(value) || ordinary === value;
      if (isOrdinary || (await this.#tryInputs(index, withValueAt(this.#inputsOf(index), pointer, ordinary)))) continue;
      triggers.push(pointer);
      await this.#shorten(index, pointer);
    }
    return [
      ...new Set([
        ...triggers,
        ...this.#optionalsOf(index).filter((pointer) => !triggers.some((each) => each.startsWith(`${pointer}/`))),
      ]),
    ];
  }

  /** Halves the list until it knows which of the inputs can go, then looks inside those that cannot. */
  async #dropInputs(index: number, pointers: readonly string[]): Promise<void> {
    if (pointers.length === 0) return;
    // Later array items go first, so that the earlier keep their indexes.
    const without = pointers.reduceRight(
      (inputs, pointer) => withValueAt(inputs, pointer, undefined),
      this.#inputsOf(index),
    );
    if (await this.#tryInputs(index, without)) return;
    if (pointers.length === 1) return this.#dropInputs(index, this.#optionalsOf(index, pointers[0]));
    const half = Math.ceil(pointers.length / 2);
    await this.#dropInputs(index, pointers.slice(half));
    await this.#dropInputs(index, pointers.slice(0, half));
  }

  /** The outermost inputs under `parent` that may be left out. */
  #optionalsOf(index: number, parent = ''): string[] {
    const value = valueAt(this.#inputsOf(index), parent);
    if (!isContainer(value)) return [];
    return Object.keys(value).flatMap((key) => {
      const pointer = childPointer(parent, key);
      const isOptional = Array.isArray(value)
        ? key !== '0'
        : this.advice.isOptional(this.#steps[index] as Step, pointer);
      return isOptional ? [pointer] : this.#optionalsOf(index, pointer);
    });
  }

  async #shorten(index: number, pointer: string): Promise<void> {
    for (;;) {
      const text = valueAt(this.#inputsOf(index), pointer);
      if (typeof text !== 'string' || text.length < 100) return;
      const half = text.slice(0, Math.ceil(text.length / 2));
      if (!(await this.#tryInputs(index, withValueAt(this.#inputsOf(index), pointer, half)))) return;
    }
  }
}
