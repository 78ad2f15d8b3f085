import { type Json, type JsonObject, setProperty } from '../api/json.ts';
import type { Inputs } from '../http/call.ts';
import { isHole } from '../values/hole.ts';
import type { Random } from '../values/random.ts';
import type { Field } from './field.ts';
import type { Choice, Plan } from './plan.ts';
import { obey } from './rules.ts';
import type { Source } from './sources.ts';

export interface DraftOptions {
  /** How many of the optional inputs to send, from 0 to 1. What has been learnt shifts it for each. */
  readonly density: number;
  /** Keeps this plan's choices, apart from those for the fields in `redraw`. */
  readonly base?: Plan;
  readonly redraw?: ReadonlySet<Field>;
  /** Sends or omits these fields, whatever else is known. */
  readonly presence?: ReadonlyMap<Field, boolean>;
  /** Gives these leaves these values. */
  readonly values?: ReadonlyMap<Field, Json>;
}

/** A leaf whose value the scenario has to supply. */
export interface Gap {
  readonly field: Field;
  readonly source: Source;
  fill(value: Json): void;
}

export interface Chooser {
  readonly random: Random;
  sourcesOf(field: Field): readonly Source[];
  weightOf(source: Source): number;
}

/** Builds the inputs of one call, and records each choice so that the answer can be credited to it. */
export class Draft implements Plan {
  readonly choices = new Map<Field, Choice>();
  readonly gaps: Gap[] = [];
  readonly inputs: Inputs;

  /** `path` has the placeholders that are already decided. */
  constructor(
    readonly root: Field,
    readonly mediaType: string | undefined,
    path: JsonObject,
    readonly options: DraftOptions,
    readonly chooser: Chooser,
  ) {
    this.inputs = {};
    for (const field of this.#chosenChildren(root)) {
      const given = field.name === 'path' ? path : undefined;
      if (field.schema) this.#write(field, (value) => (this.inputs.body = value), true);
      else {
        const values = this.#object(field, true, given);
        if (Object.keys(values).length > 0) this.inputs[field.name] = values;
      }
    }
  }

  #kept(field: Field): Choice | undefined {
    return this.options.redraw?.has(field) ? undefined : this.options.base?.choices.get(field);
  }

  /** Only an array's first item is recorded; the others follow its choices. */
  #write(field: Field, put: (value: Json) => void, isFirst: boolean): void {
    if (field.kind === 'leaf') return this.#leaf(field, put, isFirst);
    this.choices.set(field, {});
    if (field.kind === 'object') return put(this.#object(field, isFirst));
    const { random } = this.chooser;
    if (field.kind === 'variants') {
      const wanted =
        field.children.find((child) => this.options.presence?.get(child)) ??
        field.children.find((child) => this.#kept(child) ?? this.choices.get(child));
      return this.#write(
        wanted ?? (random.weighted(field.children, ({ present }) => present.weight) as Field),
        put,
        isFirst,
      );
    }
    const { minItems = 0, maxItems = Infinity } = field.schema ?? {};
    const count = Math.min(
      Math.max(minItems, random.chance(this.options.density / 2) ? random.integer(2, 3) : 1),
      maxItems,
      200,
    );
    const items: Json[] = [];
    for (let index = 0; index < count; index++) {
      this.#write(field.children[0] as Field, (value) => (items[index] = value), isFirst && index === 0);
    }
    put(items);
  }

  #object(field: Field, isFirst: boolean, given?: JsonObject): JsonObject {
    const object: JsonObject = { ...given };
    for (const child of this.#chosenChildren(field)) {
      if (given === undefined || !Object.hasOwn(given, child.name)) {
        this.#write(child, (value) => setProperty(object, child.name, value), isFirst);
      }
    }
    for (const { kind, fields } of field.rules) {
      const [first, second] = fields.map(({ name }) => name) as [string, string];
      const [low, high] = [object[first], object[second]];
      if (low === undefined || high === undefined || low === null || high === null) continue;
      if (kind === 'equal' && !isHole(low)) object[second] = low;
      if (kind === 'ordered' && typeof low !== 'object' && low > high) [object[first], object[second]] = [high, low];
    }
    return object;
  }

  #chosenChildren(parent: Field): Iterable<Field> {
    const chosen = parent.children.filter((child) => this.#isSent(child));
    const { random } = this.chooser;
    // A nested object with nothing in it seldom means anything.
    if (chosen.length === 0 && parent.depth > 1 && !this.options.base?.choices.has(parent) && random.chance(0.9)) {
      const child = random.weighted(
        parent.children,
        ({ present, name }) => present.weight * (/id$/i.test(name) ? 5 : 1),
      );
      if (child && this.options.presence?.get(child) !== false) chosen.push(child);
    }
    if (parent.rules.length === 0 && !parent.schema?.dependentRequired.size) return chosen;
    const set = new Set(chosen);
    const pick = (fields: readonly Field[]): Field | undefined =>
      fields.find((field) => this.options.presence?.get(field)) ?? random.pick(fields);
    // A rule is only a reading of a message, so now and then it is ignored.
    for (const rule of parent.rules) if (random.chance(0.95)) obey(rule, set, pick);
    for (const { name } of chosen) {
      const needed = parent.schema?.dependentRequired.get(name) ?? [];
      for (const child of parent.children) if (needed.includes(child.name)) set.add(child);
    }
    return set;
  }

  #isSent(field: Field): boolean {
    const { base, redraw, presence, density } = this.options;
    const decided = presence?.get(field);
    if (decided !== undefined || field.required) return decided ?? true;
    if (field.isNeeded && this.chooser.random.chance(0.97)) return true;
    const isBased = base !== undefined && (field.depth <= 2 || base.choices.has(field.parent as Field));
    if (isBased && !redraw?.has(field)) return base.choices.has(field);
    const share = isBased ? 0.5 : Math.max(density / Math.max(1, field.depth - 1), 0.002);
    const forIt = share * field.present.weight * field.present.mean;
    return this.chooser.random.fraction() * (forIt + (1 - share) * field.absent.weight * field.absent.mean) < forIt;
  }

  #leaf(field: Field, put: (value: Json) => void, isFirst: boolean): void {
    const dictated = isFirst ? this.options.values?.get(field) : undefined;
    const choice = dictated === undefined ? this.#choose(field, isFirst) : { value: dictated };
    if (isFirst || !this.choices.has(field)) this.choices.set(field, choice);
    put(choice.value ?? null);
    if (choice.source && !choice.source.draw) this.gaps.push({ field, source: choice.source, fill: put });
  }

  /** Inputs often work only as a set from one producer, as a sign-up's name and password do at a login. */
  #likeLastGap(sources: readonly Source[]): Source | undefined {
    const last = this.gaps.at(-1)?.source;
    const alike =
      last?.link && sources.find((each) => each.link?.producer === last.link?.producer && each.label !== last.label);
    return alike && this.chooser.random.chance(0.5) ? alike : undefined;
  }

  #choose(field: Field, isFirst: boolean): Choice {
    const { random } = this.chooser;
    const kept = isFirst ? this.#kept(field) : this.choices.get(field);
    if (kept && isFirst && !isHole(kept.value)) return kept;
    const sources = this.chooser.sourcesOf(field);
    let source = kept?.source ?? this.#likeLastGap(sources);
    for (let tries = 0; tries < 3; tries++) {
      source ??= random.weighted(sources, (each) => this.chooser.weightOf(each));
      const value = source?.draw?.(random);
      if (source && (value !== undefined || !source.draw)) return { source, value };
      source = undefined;
    }
    return { source: sources[0], value: sources[0]?.draw?.(random) };
  }
}
