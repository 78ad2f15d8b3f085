import { type Endpoint, mayCreateItem } from '../api/endpoints.ts';
import { idNameOf } from '../api/id-names.ts';
import type { Json } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { isSecretName } from '../http/secrets.ts';
import type { Dictionary } from '../values/dictionary.ts';
import { examplesOf } from '../values/examples.ts';
import { fits } from '../values/fits.ts';
import { freshFor } from '../values/fresh.ts';
import type { Random } from '../values/random.ts';
import { realisticSources } from '../values/realistic.ts';
import { withReservedHosts } from '../values/reserved-hosts.ts';
import { validValue } from '../values/valid.ts';
import type { Field } from './field.ts';
import type { Link, Linker } from './links.ts';
import type { Pools } from './pools.ts';
import { Tally } from './tally.ts';

/** One arm of an input's bandit. */
export interface Source {
  readonly label: string;
  readonly tally: Tally;
  /** Undefined when it has nothing to offer. A source without `draw` takes its value from the scenario. */
  readonly draw?: (random: Random) => Json | undefined;
  /** Without `draw` or `link`, the value is any that the scenario has seen nearby. */
  readonly link?: Link;
}

export interface Supplies {
  readonly linker: Linker;
  readonly pools: Pools;
  readonly dictionary?: Dictionary;
}

export function drawing(label: string, prior: number, draw: Source['draw']): Source {
  return { label, tally: new Tally(prior), draw };
}

/** The sources that need no other operation. */
export function ownSources(endpoint: Endpoint, field: Field, { pools, dictionary }: Supplies): Source[] {
  const { name } = field;
  const schema = field.schema as Schema;
  const listed = dictionary?.valuesFor(endpoint.operation.id, name) ?? [];
  const sources = [
    drawing('valid', schema.enum ? 0.8 : 0.3, (random) => validValue(schema, random, { name, optional: 0.3 })),
  ];
  if (listed.length > 0) sources.push(drawing('dictionary', 1, (random) => random.pick(listed)));
  if (schema.enum || schema.types.includes('boolean')) return sources;

  const examples = examplesOf(schema);
  if (examples.length > 0) sources.push(drawing('example', 0.7, (random) => random.pick(examples)));
  realisticSources(schema, name).forEach(({ label, generate }, rank) =>
    sources.push(drawing(label, 0.6 / (1 + rank / 2), generate)),
  );
  const fresh = freshFor(schema, name);
  if (fresh) sources.push(drawing('fresh', freshPrior(endpoint, field), () => ({ ...fresh })));
  sources.push(drawing('accepted', 0.4, (random) => random.pick(field.accepted)));
  if (!isSecretName(name)) {
    sources.push(
      drawing('pool', endpoint.role === 'read' ? 0.5 : 0.25, (random) => {
        const value = random.pick(pools.valuesFor(name));
        if (value === undefined || !fits(schema, value)) return undefined;
        return typeof value === 'string' && endpoint.role !== 'read' ? withReservedHosts(value) : value;
      }),
    );
  }
  if (schema.types.some((type) => type === 'string' || type === 'integer') && schema.format !== 'binary') {
    sources.push({ label: 'nearby', tally: new Tally(0.06) });
  }
  return sources;
}

/** What names a new resource should not collide with any other. */
function freshPrior(endpoint: Endpoint, field: Field): number {
  if (endpoint.role === 'read') return 0.05;
  if (field.isInPath) return mayCreateItem(endpoint) ? 1 : 0.05;
  const isText = field.schema?.types.includes('string') === true;
  const { idWord, nouns } = idNameOf(field.name);
  if (!isText) return idWord === undefined ? 0.02 : 0.1;
  return idWord !== undefined || nouns.includes('email') ? 0.9 : 0.25;
}
