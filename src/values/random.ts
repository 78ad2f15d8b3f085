import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { JumpableRandomGenerator } from 'pure-rand/types/JumpableRandomGenerator';

/** A seeded stream of random choices. */
export class Random {
  readonly #generator: JumpableRandomGenerator;

  constructor(seed: number | JumpableRandomGenerator) {
    this.#generator = typeof seed === 'number' ? xoroshiro128plus(seed) : seed;
    // Streams of nearby seeds start alike until they have jumped.
    if (typeof seed === 'number') this.#generator.jump();
  }

  /** A stream that never overlaps this one or its other forks. */
  fork(): Random {
    const fork = new Random(this.#generator.clone());
    this.#generator.jump();
    return fork;
  }

  /** From 0 up to, but without, 1. */
  fraction(): number {
    return (this.#generator.next() >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  integer(lowest: number, highest: number): number {
    return lowest + Math.floor(this.fraction() * (highest - lowest + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly [T, ...T[]]): T;
  pick<T>(items: ArrayLike<T>): T | undefined;
  pick<T>(items: ArrayLike<T>): T | undefined {
    return items[this.integer(0, items.length - 1)];
  }

  /** Undefined when no item has any weight. Weighs each item once. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T | undefined {
    let total = 0;
    const ends: number[] = [];
    for (const item of items) ends.push((total += weightOf(item)));
    const point = this.fraction() * total;
    let index = 0;
    while ((ends[index] ?? Infinity) <= point) index++;
    return items[index];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.fraction() }));
    return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
  }
}
