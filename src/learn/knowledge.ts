import type { Endpoint } from '../api/endpoints.ts';
import type { Resource } from '../api/resources.ts';
import type { Dictionary } from '../values/dictionary.ts';
import type { Field } from './field.ts';
import { type Link, Linker, linkKey } from './links.ts';
import { OutputIndex } from './output-index.ts';
import { Pools } from './pools.ts';
import { Profile } from './profile.ts';
import { ownSources, type Source, type Supplies } from './sources.ts';
import { Tally } from './tally.ts';

const MOST_SOURCES = 40;
/** In milliseconds. */
const QUICK_CALL = 8;
const USES_BETWEEN_RELINKS = 12;

/** What the API has taught so far. All scenarios share it. */
export class Knowledge implements Supplies {
  readonly outputs: OutputIndex;
  readonly linker: Linker;
  readonly pools = new Pools();
  readonly #profiles = new Map<Endpoint, Profile>();
  readonly #resourceSources = new Map<Resource, Source[]>();
  readonly #linked = new WeakMap<Source[], { version: number; uses: number }>();

  /** `producers` are the operations that may be called to get a value. */
  constructor(
    producers: readonly Endpoint[],
    readonly dictionary?: Dictionary,
  ) {
    this.outputs = new OutputIndex(producers);
    this.linker = new Linker(this.outputs);
  }

  profileOf(endpoint: Endpoint): Profile {
    let profile = this.#profiles.get(endpoint);
    if (profile === undefined) {
      profile = new Profile(endpoint, (field, sources) => addSources(this.sourcesOf(endpoint, field), sources));
      this.#profiles.set(endpoint, profile);
    }
    return profile;
  }

  sourcesOf(endpoint: Endpoint, field: Field): Source[] {
    field.sources ??= ownSources(endpoint, field, this);
    if (this.#needsLinking(field.sources)) addLinks(field.sources, this.linker.forField(endpoint, field));
    return field.sources;
  }

  /** The ways to get an instance of a resource. The one that draws leaves each placeholder to its own sources. */
  waysTo(resource: Resource): Source[] {
    let sources = this.#resourceSources.get(resource);
    if (sources === undefined) {
      sources = [
        { label: 'generated', tally: new Tally(0.2), draw: () => undefined },
        ...(resource.parameters.length === 1 ? [{ label: 'nearby', tally: new Tally(0.08) }] : []),
      ];
      this.#resourceSources.set(resource, sources);
    }
    if (this.#needsLinking(sources)) addLinks(sources, this.linker.forResource(resource));
    return sources;
  }

  /** What calling these operations takes, where one quick call is 1. */
  costOf(calls: readonly Endpoint[]): number {
    return calls.reduce((sum, endpoint) => sum + 1 + this.profileOf(endpoint).duration / QUICK_CALL, 0);
  }

  /** A link is worth only as much as its producer works, and less if that is slow. */
  weightOf({ tally, link }: Source): number {
    if (link === undefined) return tally.weight;
    const { viability, duration } = this.profileOf(link.producer);
    return (tally.weight * Math.min(1, 2 * viability.mean)) / (1 + duration / (20 * QUICK_CALL));
  }

  /** Responses show outputs that the schema left out, so links are inferred again until one of them works. */
  #needsLinking(sources: Source[]): boolean {
    const state = this.#linked.get(sources);
    if (state && (state.version === this.outputs.version || ++state.uses < USES_BETWEEN_RELINKS)) return false;
    const isSettled = state && sources.some(({ tally }) => tally.hasWorked && tally.mean > 0.7);
    this.#linked.set(sources, { version: this.outputs.version, uses: 0 });
    return !isSettled;
  }
}

export function linkSource(link: Link): Source {
  return { label: linkKey(link), tally: new Tally(link.score), link };
}

export function addLinks(sources: Source[], links: readonly Link[]): void {
  addSources(sources, links.map(linkSource));
}

function addSources(sources: Source[], more: readonly Source[]): void {
  for (const source of more) {
    const known = sources.find(({ label }) => label === source.label);
    if (known) known.tally.prior = Math.max(known.tally.prior, source.tally.prior);
    else if (sources.length < MOST_SOURCES) sources.push(source);
  }
}
