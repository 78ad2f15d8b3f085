import type { Endpoint } from '../api/endpoints.ts';
import type { Json } from '../api/json.ts';
import { childOf } from '../api/pointer.ts';
import type { Schema } from '../api/schema.ts';
import type { Link } from '../learn/links.ts';
import type { Output } from '../learn/outputs.ts';
import type { Visit } from '../scenario/visit.ts';
import { fits } from '../values/fits.ts';
import type { Reference } from '../values/hole.ts';
import { type Instance, isLive } from './instances.ts';
import type { Session } from './session.ts';
import { reliableIntent } from './strategies/reliable.ts';

const DEEPEST_CHAIN = 5;
const MOST_RECALLED = 10;

/** The circumstances of the call that needs a value. */
export interface Need {
  readonly pinned: readonly Instance[];
  readonly callers: readonly Endpoint[];
}

/** Gets values out of a scenario's earlier steps, and adds the steps where they are missing. */
export class Supplier {
  constructor(readonly session: Session) {}

  /** An earlier success of the producer that agrees with the pinned instances and whose result still exists. */
  recall(producer: Endpoint, { pinned }: Need, except?: Visit): Visit | undefined {
    const { instances, trace, random } = this.session;
    const isUsable = (visit: Visit): boolean => {
      const along = instances.along(visit);
      const agrees = along.every((met) => pinned.every((pin) => pin.resource !== met.resource || pin === met));
      if (visit === except || !agrees || !isLive(along.at(-1))) return false;
      return trace.holdingsFrom(visit).every(({ address }) => isLive(instances.at(address)));
    };
    const successes = this.session.successesOf(producer);
    const any = random.chance(0.4) ? random.pick(successes) : undefined;
    return any && isUsable(any) ? any : successes.slice(-MOST_RECALLED).findLast(isUsable);
  }

  async produce(producer: Endpoint, { pinned, callers }: Need): Promise<Visit | undefined> {
    // An operation may need another result of its own, as a reply needs a comment, but only one level deep.
    if (callers.length >= DEEPEST_CHAIN || callers.filter((caller) => caller === producer).length > 1) return undefined;
    const profile = this.session.knowledge.profileOf(producer);
    for (let tries = profile.viability.mean > 0.15 && callers.length < 3 ? 2 : 1; tries > 0; tries--) {
      const { base, redraw, density } = reliableIntent(profile, this.session.random);
      const visit = await this.session.call(producer, { base, redraw, density, pinned, callers, createsItem: true });
      if (visit?.succeeded) return visit;
    }
    return undefined;
  }

  /** References to the link's outputs in a visit, taking from any list the item at `position`, from 0 to 1. */
  follow(
    { outputs }: Link,
    visit: Visit,
    schemas: readonly Schema[],
    position: number,
  ): (Reference | undefined)[] | undefined {
    const references = outputs.map(
      (output, index) => output && referenceInto(visit, output, position, schemas[index] as Schema),
    );
    return references.every((reference, index) => reference || !outputs[index]) ? references : undefined;
  }

  /** Any identifier that the scenario has seen close by, as a link that no name suggests. */
  nearby(schema: Schema, need: Need): { link: Link; reference: Reference } | undefined {
    const { trace, random, knowledge } = this.session;
    const close = need.pinned[0] ? trace.visitsAt(need.pinned[0].address) : trace.visits;
    for (let tries = 0; tries < 6; tries++) {
      const visit = random.pick(close);
      if (!visit?.succeeded) continue;
      const output = random.weighted(knowledge.outputs.of(visit.endpoint), ({ name, isMain, isNumber }) =>
        isNumber === schema.types.includes('string') ? 0 : (name.idWord ? 10 : 0.3) * (isMain ? 1 : 0.1),
      );
      const reference = output && referenceInto(visit, output, random.fraction(), schema);
      if (output && reference) return { link: { producer: visit.endpoint, outputs: [output], score: 0.5 }, reference };
    }
    return undefined;
  }
}

function referenceInto(
  visit: Visit,
  output: Pick<Output, 'from' | 'pointer'>,
  position: number,
  schema: Schema,
): Reference | undefined {
  let pointer = output.pointer;
  if (pointer.includes('*')) {
    let value: Json | undefined = visit.source(output.from);
    pointer = '';
    for (const key of output.pointer.split('/').slice(1)) {
      // The first item is the likeliest to be there again in a replay.
      const actual = key === '*' && Array.isArray(value) ? String(Math.floor(position ** 2 * value.length)) : key;
      value = childOf(value, actual.replaceAll('~1', '/').replaceAll('~0', '~'));
      pointer += `/${actual}`;
    }
  }
  const reference = visit.referenceTo(output.from, pointer);
  const value = visit.scalarAt(reference);
  if (value === undefined || value === null || value === '') return undefined;
  if (schema.types.length === 0 || fits(schema, value)) return reference;
  const isText = typeof value === 'string';
  if (isText === schema.types.includes('string')) return reference;
  return isText && !/^-?\d+$/.test(value) ? reference : { ...reference, as: isText ? 'number' : 'string' };
}
