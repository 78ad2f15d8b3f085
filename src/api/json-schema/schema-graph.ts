import type { Json } from '../json.ts';
import { MergedSchema } from './merged-schema.ts';
import type { Graph, Makeup, Node } from './node.ts';
import type { Parts } from './parts.ts';
import type { Place } from './place.ts';
import type { Part } from './read-part.ts';
import { openChoices } from './variants.ts';

/** What a parameter or a media type says about the values of its schema. */
export interface Notes {
  readonly description?: string;
  readonly examples: readonly Json[];
}

/** The schemas of one document. */
export class SchemaGraph implements Graph {
  readonly parts: Parts;
  readonly #nodes = new Map<string, Node>();

  constructor(parts: Parts) {
    this.parts = parts;
  }

  at(places: readonly Place[]): Node {
    const homes = places.map((place) => this.parts.home(place));
    const key = [...new Set(homes.map(({ where }) => where))].join('\n');
    let node = this.#nodes.get(key);
    if (!node) {
      node = this.build(this.#makeupOf(this.parts.at(homes)));
      this.#nodes.set(key, node);
    }
    return node;
  }

  /** The schema at a place with notes added, which the others that refer to it do not see. */
  annotated(place: Place, { description, examples }: Notes): Node {
    if (description === undefined && examples.length === 0) return this.at([place]);
    return this.amended(place, (part) => ({
      ...part,
      description: description ?? part.description,
      examples: [...examples, ...part.examples],
    }));
  }

  /** The schema at a place, with its outermost part changed. */
  amended(place: Place, amend: (part: Part) => Part): Node {
    const makeup = this.#makeupOf(this.parts.at([place]));
    return this.build({ ...makeup, parts: makeup.parts.map((part, index) => (index === 0 ? amend(part) : part)) });
  }

  build(makeup: Makeup): Node {
    return new MergedSchema(makeup, this);
  }

  #makeupOf(parts: readonly Part[]): Makeup {
    return {
      where: parts[0]?.where ?? '#',
      name: nameOf(parts),
      parts,
      choices: openChoices(parts, parts, this.parts),
    };
  }
}

/** A schema that only wraps a named one, say to make it nullable, goes by that name. */
function nameOf(parts: readonly Part[]): string | undefined {
  const named = parts.find(({ name }) => name !== undefined);
  if (!named || named === parts[0]) return named?.name;
  const addsProperties = ({ where, name, children }: Part): boolean =>
    children.properties.size > 0 && name === undefined && !where.startsWith(`${named.where}/`);
  return parts.some(addsProperties) ? undefined : named.name;
}
