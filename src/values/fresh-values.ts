import { FORMATS } from './formats.ts';
import type { Fresh } from './hole.ts';
import { Random } from './random.ts';
import { ALPHABETS, characters } from './text.ts';

/** So many characters of any alphabet can be counted in a double; those after them are random. */
const COUNTED_LENGTH = 10;
const MAX_DIGITS = 15;

/** Fills fresh holes. The same nonce gives the same values, and none twice until all of its form are used. */
export class FreshValues {
  readonly #random: Random;
  readonly #cycles = new Map<number, { position: number; readonly stride: number }>();

  constructor(nonce: number) {
    this.#random = new Random(nonce);
  }

  next({ alphabet, length, prefix, suffix }: Fresh): string | number {
    if (alphabet === 'integer') {
      const lowest = 10 ** (Math.min(length, MAX_DIGITS) - 1);
      return lowest + this.#advance(9 * lowest);
    }
    if (alphabet === 'uuid') {
      return prefix + FORMATS.uuid(this.#random).slice(0, -12) + this.#text(ALPHABETS.hex, 12) + suffix;
    }
    return prefix + this.#text(ALPHABETS[alphabet], length) + suffix;
  }

  #text(alphabet: string, length: number): string {
    const counted = Math.min(length, COUNTED_LENGTH);
    let text = '';
    for (let rest = this.#advance(alphabet.length ** counted); text.length < counted; ) {
      text += alphabet[rest % alphabet.length];
      rest = Math.floor(rest / alphabet.length);
    }
    return text + characters(this.#random, alphabet, length - counted);
  }

  /** Visits every number below `size` once, by steps that share no factor with it. */
  #advance(size: number): number {
    let cycle = this.#cycles.get(size);
    if (!cycle) {
      let stride = this.#below(size);
      while ([2, 3, 5, 13].some((factor) => stride % factor === 0)) stride++;
      cycle = { position: this.#below(size), stride };
      this.#cycles.set(size, cycle);
    }
    cycle.position = (cycle.position + cycle.stride) % size;
    return cycle.position;
  }

  #below(size: number): number {
    // One draw has only 32 bits.
    return Math.floor((this.#random.fraction() + this.#random.fraction() / 2 ** 32) * size);
  }
}
