const PRIOR_WEIGHT = 2;
const MEMORY = 64;

/** One arm of a bandit: how well a choice has worked lately. */
export class Tally {
  #reward = 0;
  #tries = 0;

  /** `prior` is the expected reward before any try, from 0 to 1. */
  constructor(public prior: number) {}

  get mean(): number {
    return (this.#reward + this.prior * PRIOR_WEIGHT) / (this.#tries + PRIOR_WEIGHT);
  }

  get hasWorked(): boolean {
    return this.#reward >= 0.9;
  }

  /** For a roulette among the arms. Where all work equally well, the prior still prefers the likelier. */
  get weight(): number {
    const { mean } = this;
    return mean * mean * Math.sqrt(this.prior);
  }

  /** `share` is how much of the result is owed to this choice. */
  add(reward: number, share = 1): void {
    this.#reward += reward * share;
    this.#tries += share;
    // Forgetting lets a choice recover once whatever else was wrong has been learnt.
    if (this.#tries > MEMORY) {
      this.#reward /= 2;
      this.#tries /= 2;
    }
  }
}

export function weightOf({ tally }: { readonly tally: Tally }): number {
  return tally.weight;
}
