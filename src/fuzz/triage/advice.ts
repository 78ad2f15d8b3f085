import type { Endpoints } from '../../api/endpoints.ts';
import { isObject, type Json } from '../../api/json.ts';
import { childOf, childPointer, pointerKeys } from '../../api/pointer.ts';
import type { Schema } from '../../api/schema.ts';
import type { Field } from '../../learn/field.ts';
import type { Knowledge } from '../../learn/knowledge.ts';
import { isContainer } from '../../scenario/leaves.ts';
import type { Step } from '../../scenario/scenario.ts';
import type { ShrinkAdvice } from '../../scenario/shrink.ts';
import { freshFor } from '../../values/fresh.ts';
import { Random } from '../../values/random.ts';
import { checkedValue } from '../../values/valid.ts';

/** Tells the shrinker what the schema allows and what the API has accepted. */
export class Advice implements ShrinkAdvice {
  constructor(
    readonly endpoints: Endpoints,
    readonly knowledge: Knowledge,
  ) {}

  isOptional(step: Step, pointer: string): boolean {
    let field: Field | undefined = this.#rootOf(step);
    for (const key of pointerKeys(pointer)) {
      // Inside a value of the wrong shape, only the value as a whole means anything.
      if (field === undefined || field.kind === 'leaf') return false;
      field = childField(field, key);
    }
    return field === undefined || !field.isNeeded;
  }

  ordinaryValues(step: Step): Map<string, Json> {
    const values = new Map<string, Json>();
    const walk = (field: Field, value: Json | undefined, pointer: string): void => {
      const isWhole = Array.isArray(value)
        ? field.kind === 'array' && value.length > 0
        : field.kind !== 'array' && isObject(value);
      if (field.schema === undefined || (field.kind !== 'leaf' && isWhole && isContainer(value))) {
        const required =
          field.kind === 'object' ? field.children.filter((child) => child.isNeeded).map(({ name }) => name) : [];
        for (const key of new Set([...Object.keys(isContainer(value) ? value : {}), ...required])) {
          const child = childField(field, key);
          if (child) walk(child, childOf(value, key), childPointer(pointer, key));
        }
        return;
      }
      const ordinary = ordinaryValueOf(field, field.schema);
      if (ordinary !== undefined) values.set(pointer, ordinary);
    };
    walk(this.#rootOf(step), step.call.inputs, '');
    return values;
  }

  #rootOf({ call }: Step): Field {
    const { forms } = this.knowledge.profileOf(this.endpoints.get(call.operation));
    return (forms.find(({ mediaType }) => mediaType === call.mediaType) ?? forms[0])?.root as Field;
  }
}

function childField(field: Field, key: string): Field | undefined {
  if (field.kind === 'array') return field.children[0];
  if (field.kind === 'object') return field.children.find(({ name }) => name === key);
  return field.children.map((variant) => childField(variant, key)).find(Boolean);
}

function ordinaryValueOf(field: Field, schema: Schema): Json | undefined {
  const freshWorks = field.sources?.some(
    ({ label, tally }) => label === 'fresh' && tally.hasWorked && tally.mean > 0.4,
  );
  const isText = schema.types.includes('string');
  const fresh =
    (freshWorks && isText) || (field.isInPath && field.accepted.length === 0)
      ? freshFor(schema, field.name)
      : undefined;
  return (fresh && { ...fresh }) ?? field.accepted[0] ?? checkedValue(schema, new Random(0), { name: field.name });
}
