import type { Endpoint } from '../api/endpoints.ts';
import type { Role } from '../api/roles.ts';
import type { Knowledge } from '../learn/knowledge.ts';
import type { Random } from '../values/random.ts';

interface Account {
  /** How often its answers have lately been new, from 0 to 1. */
  novelty: number;
  /** What a turn costs, set-up included, where 1 is cheap. */
  cost: number;
  turns: number;
  /** Turns that have begun since its last answer, and so may be hanging. */
  waiting: number;
}

const PRODUCERS_FIRST: readonly Role[] = ['create', 'read', 'update', 'action', 'delete'];

/** Decides which operation gets the next turn: those not yet reached, and those that still show something new. */
export class Scheduler {
  /** Every operation once, with producers first and deletes last in each family. */
  readonly opening: Endpoint[];
  readonly #accounts = new Map<Endpoint, Account>();
  readonly #families = new Map<unknown, Endpoint[]>();

  constructor(
    readonly targets: readonly Endpoint[],
    readonly knowledge: Knowledge,
    /** How many things each operation has left in an API whose data matters. */
    readonly litter: ReadonlyMap<Endpoint, number>,
  ) {
    for (const endpoint of targets) {
      this.#accounts.set(endpoint, { novelty: 1, cost: 1, turns: 0, waiting: 0 });
      this.#families.set(familyOf(endpoint), [...this.relativesOf(endpoint), endpoint]);
    }
    const rank = ({ role, route }: Endpoint): number =>
      role === 'delete' ? 1000 - route.stops.length : PRODUCERS_FIRST.indexOf(role) * 10 + route.stops.length;
    // The very first request should need nothing worked out.
    const simplest = targets.find(
      ({ role, operation }) => role === 'read' && !operation.parameters.some(({ required }) => required),
    );
    const families = [...this.#families.values()].flatMap((family) =>
      family.toSorted((one, other) => rank(one) - rank(other)),
    );
    this.opening = [...new Set([...(simplest ? [simplest] : []), ...families])];
  }

  /** The operations that can use the same instances. */
  relativesOf(endpoint: Endpoint): readonly Endpoint[] {
    return this.#families.get(familyOf(endpoint)) ?? [];
  }

  next(random: Random, after: Endpoint | undefined): Endpoint | undefined {
    const family = after ? this.relativesOf(after) : [];
    // Staying in a family saves set-up, but a small one must not hold the scenario for long.
    const stays = random.chance(1 - 1 / Math.max(1, Math.min(family.length, 30)));
    const weightOf = (endpoint: Endpoint): number => this.#weightOf(endpoint);
    const next = random.weighted(stays ? family : this.targets, weightOf);
    if (next) (this.#accounts.get(next) as Account).waiting++;
    return next;
  }

  noteAnswer(endpoint: Endpoint, isNew: boolean): void {
    const account = this.#accounts.get(endpoint);
    if (account === undefined) return;
    account.waiting = 0;
    account.novelty = isNew ? Math.min(1, account.novelty + 0.25) : account.novelty * 0.96;
  }

  noteTurn(endpoint: Endpoint, cost: number): void {
    const account = this.#accounts.get(endpoint) as Account;
    account.waiting = 0;
    account.cost += (cost - account.cost) / Math.min(++account.turns + 1, 8);
  }

  #weightOf(endpoint: Endpoint): number {
    const { novelty, cost, turns, waiting } = this.#accounts.get(endpoint) as Account;
    const { successes, attempts, objections, statuses, requests } = this.knowledge.profileOf(endpoint);
    const { parameters, body } = endpoint.operation;
    const room =
      (parameters.length - endpoint.route.parameters.length) / 2 +
      (body ? 3 : 0) +
      endpoint.route.parameters.length / 8;
    const richness = Math.min(room, 5) + 0.02;
    const fatigue = 1 + turns / (40 * richness + 5);
    const denied = (statuses.get(401) ?? 0) + (statuses.get(403) ?? 0) + (statuses.get(405) ?? 0) + objections;
    const isShut = successes === 0 && attempts > 6 && denied > 0.9 * (requests + objections);
    const hope = successes === 0 ? (2 + richness) / (1 + attempts / 40) : 0;
    // An operation that leaves requests unanswered holds up everything else.
    const harm = 1 + (statuses.get(0) ?? 0) * (cost > 20 ? 20 : 0) + ((this.litter.get(endpoint) ?? 0) / 10) ** 2;
    return ((isShut ? 0.02 : 1) * (hope + richness / fatigue + 3 * novelty)) / cost ** 0.7 / harm / (1 + waiting) ** 4;
  }
}

function familyOf({ route, creates }: Endpoint): unknown {
  return route.stops[0]?.resource ?? creates[0] ?? route.shape.split('/')[1];
}
