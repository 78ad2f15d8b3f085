import type { Endpoint } from '../api/endpoints.ts';
import { isSameNoun } from '../api/words.ts';
import type { Visit } from '../scenario/visit.ts';
import { type Output, OutputCollector } from './outputs.ts';

const MOST_NESTED = 600;

function append<K>(index: Map<K, Output[]>, key: K, output: Output, most = Infinity): void {
  const outputs = index.get(key);
  if (outputs === undefined) index.set(key, [output]);
  else if (outputs.length < most) outputs.push(output);
}

/** Everything that the API's operations yield, found by name, by the thing it identifies, or by operation. */
export class OutputIndex {
  /** Grows with each new output. */
  version = 0;
  readonly #collectors = new Map<Endpoint, OutputCollector>();
  readonly #byProducer = new Map<Endpoint, Output[]>();
  readonly #byName = new Map<string, Output[]>();
  readonly #idsByNoun = new Map<string, Output[]>();

  constructor(readonly producers: readonly Endpoint[]) {}

  observe(visit: Visit): void {
    this.#built().get(visit.endpoint)?.fromVisit(visit);
  }

  of(producer: Endpoint): readonly Output[] {
    this.#built();
    return this.#byProducer.get(producer) ?? [];
  }

  named(whole: string): readonly Output[] {
    this.#built();
    return this.#byName.get(whole) ?? [];
  }

  idsOf(nouns: readonly string[]): Output[] {
    this.#built();
    const lists = [...this.#idsByNoun].filter(([noun]) => nouns.some((each) => isSameNoun(each, noun)));
    return ([] as Output[]).concat(...lists.map(([, outputs]) => outputs));
  }

  /** Reading every response schema takes a moment, which the first requests need not wait for. */
  #built(): ReadonlyMap<Endpoint, OutputCollector> {
    if (this.#collectors.size > 0) return this.#collectors;
    for (const producer of this.producers) {
      const collector = new OutputCollector(producer, (output) => this.#add(output));
      this.#collectors.set(producer, collector);
      if (producer.role !== 'delete') collector.fromSchemas();
    }
    return this.#collectors;
  }

  #add(output: Output): void {
    if (output.producer.role === 'delete') return;
    this.version++;
    append(this.#byProducer, output.producer, output);
    // In a large API thousands of outputs are a nested user's id, and any few of them will do.
    const most = output.isMain ? Infinity : MOST_NESTED;
    append(this.#byName, output.name.whole, output, most);
    if (output.name.idWord === undefined) return;
    for (const noun of new Set([...output.nouns, ...output.name.nouns])) append(this.#idsByNoun, noun, output, most);
  }
}
