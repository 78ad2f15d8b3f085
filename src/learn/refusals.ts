import { schemaFrom } from '../api/json-schema/schema-from.ts';
import { nounsOf } from '../api/words.ts';
import { Field } from './field.ts';
import { hintedSources } from './hints.ts';
import type { Plan } from './plan.ts';
import { ruleIn } from './rules.ts';
import type { Source } from './sources.ts';

/** One complaint out of a refusal's text. */
interface Fragment {
  count: number;
  /** The fields that it names. */
  readonly fields: readonly Field[];
}

export interface Reading {
  readonly named: ReadonlySet<Field>;
  /** From 0, for the operation's usual complaint, to 1, for having got past it. */
  readonly progress: number;
}

const MOST_FRAGMENTS = 150;
const MOST_HINTS = 24;
const MISSING =
  /requir|missing|mandatory|not (be )?(null|empty|blank|present|provided|specified)|(is|list) (null|empty)|must be (provided|present|set|given)/i;
const MISSING_NAME =
  /(?:missing|required)(?: \w+){0,3}:? ["'`[]([\w.-]{2,40})["'`\]]|["'`[]?([\w.-]{2,40})["'`\]]?:? (?:is |field is )?(?:required|missing)/i;

/** Learns from what one operation says when it refuses. */
export class Refusals {
  readonly #fragments = new Map<string, Fragment>();
  #total = 0;

  constructor(readonly addSources: (field: Field, sources: Source[]) => void) {}

  /** `sent` has the text of each leaf as it was sent, to recognise echoes. */
  read(message: string, plan: Plan, sent: ReadonlyMap<Field, string>): Reading {
    const named = new Set<Field>();
    let usual = 0;
    for (const piece of message.split(/;\s|\n|(?<=[a-z]{3}\.) (?=[A-Z])|, (?=\[?[\w.]+\]?: )/).slice(0, 12)) {
      const echoed = [...sent].filter(([, value]) => value.length >= 4 && piece.includes(value));
      const text = echoed.reduce((rest, [, value]) => rest.replaceAll(value, ''), piece);
      const key = text.replace(/\d+/g, '0').slice(0, 160);
      let fragment = this.#fragments.get(key);
      if (fragment === undefined && this.#fragments.size < MOST_FRAGMENTS) {
        fragment = {
          count: 0,
          fields: this.#learn(
            text,
            plan,
            echoed.map(([field]) => field),
          ),
        };
        this.#fragments.set(key, fragment);
      }
      if (fragment === undefined) continue;
      usual = Math.max(usual, ++fragment.count);
      for (const field of fragment.fields.length > 0 ? fragment.fields : echoed.map(([each]) => each)) named.add(field);
    }
    return { named, progress: usual === 0 ? 0 : 1 - Math.min(1, (2 * usual) / ++this.#total) };
  }

  #learn(text: string, plan: Plan, echoed: readonly Field[]): Field[] {
    const named = fieldsNamedIn(text, plan);
    const siblings = named.filter(({ parent }) => parent === named[0]?.parent);
    const rule = ruleIn(text, siblings);
    const rules = siblings[0]?.parent?.rules ?? [];
    if (rule && rules.length < 12) rules.push(rule);
    if (rule) return named;
    if (named.length === 0 && MISSING.test(text)) named.push(...undeclaredField(text, plan));
    for (const field of MISSING.test(text) ? named : []) field.wasMissed ||= !plan.choices.has(field);

    const leaves = [...plan.choices.keys()].filter(({ kind }) => kind === 'leaf');
    const suspects = [...new Set([...echoed, ...named.slice(0, 1)])];
    for (const suspect of suspects.length > 0 ? suspects : leaves.slice(0, 12)) {
      const field = suspect.kind === 'array' ? (suspect.children[0] as Field) : suspect;
      if (field.kind !== 'leaf' || field.schema === undefined || (field.sources?.length ?? 0) > MOST_HINTS) continue;
      const sources = hintedSources(text, field.schema);
      if (suspects.length === 0) for (const { tally } of sources) tally.prior /= Math.sqrt(leaves.length);
      this.addSources(field, sources);
    }
    return named;
  }
}

/** In the order in which the text names them, however it spells them. Of namesakes, the one that was sent wins. */
function fieldsNamedIn(text: string, plan: Plan): Field[] {
  const words = ` ${nounsOf(text).join(' ')} `;
  const places = new Map<string, { field: Field; at: number }>();
  for (const field of plan.root.descendants(300)) {
    if (field.depth === 1 || (field.isInPath && !plan.choices.has(field))) continue;
    const name = nounsOf(field.name);
    const at = Math.max(words.indexOf(` ${name.join(' ')} `), words.indexOf(` ${name.join('')} `));
    const rival = places.get(field.name)?.field;
    const isNearer = rival === undefined || (!plan.choices.has(rival) && plan.choices.has(field));
    if (at >= 0 && name.length > 0 && isNearer && field.parent?.kind !== 'array') places.set(field.name, { field, at });
  }
  const found = [...places.values()].sort((one, other) => one.at - other.at);
  // "start date" names `startDate`, and not `date` as well; "address.city" names the city.
  const lengthOf = (field: Field): number => nounsOf(field.name).join(' ').length;
  return found
    .filter(
      ({ field, at }) =>
        !found.some(
          (other) =>
            other.field !== field &&
            (other.field.parent === field ||
              (other.at <= at &&
                other.at + lengthOf(other.field) >= at + lengthOf(field) &&
                lengthOf(other.field) > lengthOf(field))),
        ),
    )
    .map(({ field }) => field);
}

/** A required input that the schema does not have at all. */
function undeclaredField(text: string, { root }: Plan): Field[] {
  const name = MISSING_NAME.exec(text)?.slice(1).find(Boolean);
  const location = /header/i.test(text) ? 'header' : /query|parameter/i.test(text) ? 'query' : 'body';
  const isCredential = /auth|token|key|cookie|session|credential|login|^(body|field|is|are|parameter|value|request)$/i;
  if (name === undefined || isCredential.test(name)) return [];
  if (location !== 'body' && !root.children.some((child) => child.name === location)) {
    root.children.push(new Field(location, undefined, true, root));
  }
  const parent = root.children.find((child) => child.name === location);
  if (parent?.kind !== 'object' || parent.children.length > 200) return [];
  const field = new Field(name, schemaFrom({ type: 'string' }), false, parent);
  parent.children.push(field);
  return [field];
}
