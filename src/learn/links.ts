import { type Endpoint, mayCreateItem } from '../api/endpoints.ts';
import { holderNouns, type IdName, idAffinity, idNameOf, isPersonNoun, sharesNoun } from '../api/id-names.ts';
import type { DeclaredLink, Parameter } from '../api/operation.ts';
import { pointerKeys } from '../api/pointer.ts';
import type { Resource } from '../api/resources.ts';
import { isCollectionOf } from '../api/roles.ts';
import type { Schema } from '../api/schema.ts';
import { nounsOf } from '../api/words.ts';
import type { Field } from './field.ts';
import type { OutputIndex } from './output-index.ts';
import type { Output } from './outputs.ts';

/** A way to fill an input, or all the placeholders of one resource, from what another operation yields. */
export interface Link {
  readonly producer: Endpoint;
  /** One for each input; undefined where this producer has nothing for it. */
  readonly outputs: readonly (Pick<Output, 'from' | 'pointer'> | undefined)[];
  /** How likely the names make it, from 0 to 1. */
  readonly score: number;
}

export function linkKey({ producer, outputs }: Link): string {
  return [producer.operation.id, ...outputs.map((output) => `${output?.from}${output?.pointer}`)].join(' ');
}

interface Want {
  readonly name: IdName;
  readonly nouns: readonly string[];
  readonly schema: Schema;
  /** The resources that the consumer's path has already fixed. */
  readonly scope: readonly Resource[];
  readonly resource?: Resource;
}

const MOST_PER_PRODUCER = 3;

/** Infers links from names, path structure and the links that the schema declares. */
export class Linker {
  readonly #declaredLinks: readonly { readonly producer: Endpoint; readonly link: DeclaredLink }[];
  readonly #resourceNouns: ReadonlySet<string>;

  constructor(readonly outputs: OutputIndex) {
    this.#declaredLinks = outputs.producers.flatMap((producer) =>
      producer.operation.responses.flatMap(({ links }) => links.map((link) => ({ producer, link }))),
    );
    this.#resourceNouns = new Set(outputs.producers.flatMap(({ route }) => route.item?.nouns ?? []));
  }

  forResource(resource: Resource): Link[] {
    const last = resource.parameters.at(-1) as Parameter;
    const scope: Resource[] = [];
    for (let above = resource.parent; above; above = above.parent) scope.push(above);
    const want: Want = {
      name: idNameOf(last.name),
      nouns: withUser(resource.nouns),
      schema: last.schema,
      scope,
      resource,
    };
    const related = this.outputs.producers
      .filter((each) => relationTo(resource, each) > 0)
      .flatMap((each) => this.outputs.of(each));
    const declared = this.#declared(
      (id, name) => name === last.name && resource.operations.some((each) => each.id === id),
    );
    const links = [...declared, ...this.#rank(want, related, 10)];
    return links.flatMap((link) => this.#withEarlierPlaceholders(link, resource));
  }

  forField(endpoint: Endpoint, field: Field): Link[] {
    const { schema } = field;
    if (schema === undefined || schema.enum || schema.types.some((type) => /^(boolean|object|array)$/.test(type)))
      return [];
    const name = idNameOf(field.name);
    const scope = endpoint.route.stops.map(({ resource }) => resource).slice(0, field.isInPath ? -1 : undefined);
    const around = field.parent?.kind === 'object' ? holderNouns(pointerKeys(field.pointer).slice(1)) : [];
    const holder = around.length > 0 ? around : endpoint.nouns;
    const isOwnName = name.nouns.length === 0 && holder === endpoint.nouns && endpoint.role === 'create';
    const nouns = name.nouns.length > 0 && name.nouns.at(-1) !== 'parent' ? name.nouns.slice(-1) : holder;
    const byName = this.#rank({ name, nouns: isOwnName ? [] : withUser(nouns), schema, scope }, [], 5);
    const mentioned = [...new Set(nounsOf(schema.description?.slice(0, 200) ?? ''))].filter(
      (noun) =>
        !endpoint.nouns.includes(noun) &&
        !scope.some((above) => sharesNoun(above.nouns, [noun])) &&
        this.#resourceNouns.has(noun),
    );
    const isUnexplained = (byName[0]?.score ?? 0) < 0.3 && !isOwnName;
    const byDescription = (isUnexplained ? mentioned.slice(0, 2) : []).flatMap((noun) =>
      this.#rank({ name: idNameOf(noun), nouns: [noun], schema, scope }, [], 3).map((link) => ({
        ...link,
        score: link.score / 2,
      })),
    );
    const declared = this.#declared((id, parameter) => id === endpoint.operation.id && parameter === field.name);
    return [...declared, ...byName, ...byDescription];
  }

  #declared(isWanted: (operationId: string, parameter: string) => boolean): Link[] {
    return this.#declaredLinks
      .filter(({ link }) => isWanted(link.operation, link.parameter))
      .map(({ producer, link }) => ({ producer, outputs: [link], score: 1 }));
  }

  #rank(want: Want, related: readonly Output[], most: number): Link[] {
    const candidates = new Set(related.concat(this.outputs.idsOf(want.nouns), this.outputs.named(want.name.whole)));
    const taken = new Map<Endpoint, number>();
    return [...candidates]
      .map((output) => ({ producer: output.producer, outputs: [output], score: scoreOf(output, want) }))
      .filter(({ score }) => score > 0.02)
      .sort((one, other) => other.score - one.score)
      .filter(({ producer }) => taken.set(producer, (taken.get(producer) ?? 0) + 1).get(producer)! <= MOST_PER_PRODUCER)
      .slice(0, most);
  }

  /** Placeholders in a row take their values from one object, or from objects inside it, as `owner.login` is. */
  #withEarlierPlaceholders(link: Link, resource: Resource): Link[] {
    const { from, pointer } = link.outputs[0] as Output;
    const holder = pointer.slice(0, pointer.lastIndexOf('/') + 1);
    const siblings = this.outputs
      .of(link.producer)
      .filter((each) => each.from === from && each.pointer.startsWith(holder) && each.pointer !== pointer);
    return resource.parameters.slice(0, -1).reduceRight(
      (links, { name, schema }) => {
        const wanted = idNameOf(name);
        const best = siblings
          .map((output) => {
            const isAboutIt =
              output.name.whole === wanted.whole || sharesNoun([...output.nouns, ...output.name.nouns], wanted.nouns);
            const affinity = idAffinity(wanted, output.name, wanted.nouns) * typeFit(output, wanted, schema);
            return { output, affinity: isAboutIt ? affinity : output.isMain ? 0 : affinity / 3 };
          })
          .filter(({ affinity }) => affinity > 0)
          .sort((one, other) => other.affinity - one.affinity)
          .slice(0, 2);
        if (best[0] === undefined)
          return links.map((each) => ({ ...each, outputs: [undefined, ...each.outputs], score: each.score / 2 }));
        return links.flatMap((each) =>
          best.map(({ output }, rank) => ({
            ...each,
            outputs: [output, ...each.outputs],
            score: each.score / (1 + 2 * rank),
          })),
        );
      },
      [link],
    );
  }
}

function withUser(nouns: readonly string[]): readonly string[] {
  return nouns.some(isPersonNoun) ? [...nouns, 'user'] : nouns;
}

/** How surely the path alone says that the operation yields this resource. */
function relationTo(resource: Resource, producer: Endpoint): number {
  if (producer.route.item === resource) return mayCreateItem(producer) ? 0.7 : 0;
  const isDirect = isCollectionOf(producer.route, resource);
  if (producer.creates.includes(resource)) return isDirect ? 1 : 0.85;
  return isDirect && producer.role === 'read' ? 0.6 : 0;
}

function typeFit(output: Output, wanted: IdName, { types }: Schema): number {
  if (types.length === 0 || output.from === 'location' || types.includes('string') !== output.isNumber) return 1;
  if (!output.isNumber) return output.pointer === '' ? 1 : 0.1;
  return wanted.idWord === output.name.idWord ? 1 : 0.5;
}

function scoreOf(output: Output, want: Want): number {
  const { producer, name, isMain, from } = output;
  const related = want.resource && isMain ? relationTo(want.resource, producer) : 0;
  const isOwnPlaceholder = from === 'request' && output.pointer.startsWith('/path/');
  // An operation that needs the resource cannot be the way to get one.
  if (producer.route.stops.some(({ resource }) => resource === want.resource) && !isOwnPlaceholder) return 0;

  let kind = related;
  if (
    kind === 0 &&
    sharesNoun(name.nouns.length > 0 && name.idWord ? name.nouns.slice(-1) : output.nouns, want.nouns)
  ) {
    const isAboutIt = isMain && sharesNoun(output.nouns, want.nouns);
    kind = isAboutIt ? (producer.role === 'create' ? 0.7 : 0.4) : 0.2;
  }
  const isTellingName = want.name.nouns.length > 0 || !/^(id|name|title|key|code|number|index)$/.test(want.name.whole);
  if (kind === 0 && name.whole === want.name.whole && isTellingName) kind = producer.role === 'create' ? 0.2 : 0.12;
  const affinity = from === 'location' ? 0.9 : idAffinity(want.name, name, want.nouns);

  const inScope = producer.route.stops.filter(({ resource }) => want.scope.includes(resource)).length;
  const outOfScope = producer.route.stops.length - inScope - (isOwnPlaceholder ? 1 : 0);
  const nearness = 0.45 ** Math.max(outOfScope, 0) * (inScope === 0 && want.scope.length > 0 ? 0.6 : 1);
  const directness = related > 0 || producer.role === 'read' || producer.role === 'create' ? 1 : 0.4;
  const trust = from === 'request' && !isOwnPlaceholder ? 0.7 : 1;
  return kind * affinity * typeFit(output, want.name, want.schema) * nearness * directness * trust;
}
