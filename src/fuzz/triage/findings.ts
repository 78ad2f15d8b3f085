import type { Check, Suspicion } from '../../checks/check.ts';
import { CHECKS } from '../../checks/checks.ts';
import { type Finding, findingId } from '../../scenario/finding.ts';
import { apportionDeaths } from './deaths.ts';

/** Caps memory where an API's messages defeat normalising. */
const MOST_PER_OPERATION = 60;

type Entry = { -readonly [Key in keyof Finding]: Finding[Key] };

export function identityOf(
  check: Check,
  operation: string,
  { cause, doubtful }: Pick<Suspicion, 'cause' | 'doubtful'>,
): string {
  return [check.id, check.oncePerPlace ? '' : operation, cause, doubtful ? '?' : ''].join('\n');
}

/** The run's findings, each once. */
export class Findings {
  readonly #byIdentity = new Map<string, Entry>();
  /** Identities that turned out to be another finding. */
  readonly #aliases = new Map<string, string>();
  readonly #counts = new Map<string, number>();

  /** Counts one more occurrence if the identity is known, and says whether it is. */
  recount(identity: string): boolean {
    const entry = this.#byIdentity.get(this.#aliases.get(identity) ?? identity);
    if (entry) entry.occurrences++;
    return entry !== undefined;
  }

  hasRoomFor(operation: string): boolean {
    return (this.#counts.get(operation) ?? 0) < MOST_PER_OPERATION;
  }

  get(identity: string): Finding | undefined {
    return this.#byIdentity.get(identity);
  }

  /** Stores the finding, in place of the provisional one where there is one. Gives it unless it was known. */
  put(identity: string, finding: Omit<Finding, 'id'>, provisional?: string): Finding | undefined {
    const replaced = this.#byIdentity.get(provisional ?? '');
    this.#byIdentity.delete(provisional ?? '');
    const known = this.#byIdentity.get(identity);
    const occurrences = (known?.occurrences ?? 0) + (replaced?.occurrences ?? 1);
    const foundAt = Math.min(finding.foundAt, known?.foundAt ?? Infinity, replaced?.foundAt ?? Infinity);
    const keepsKnown = known?.repeats && (!finding.repeats || known.steps.length <= finding.steps.length);
    const entry = { ...(keepsKnown ? known : finding), id: findingId(identity), occurrences, foundAt };
    this.#byIdentity.set(identity, entry);
    if (!known && !replaced) this.#counts.set(finding.operation, (this.#counts.get(finding.operation) ?? 0) + 1);
    return known?.repeats ? undefined : entry;
  }

  alias(identity: string, actual: string): void {
    if (identity !== actual) this.#aliases.set(identity, actual);
  }

  /** Faults first, and the gravest check first. */
  list(): Finding[] {
    // A doubtful sighting adds nothing to a certain one.
    const isOutdone = (identity: string): boolean =>
      identity.endsWith('?') && this.get(identity.slice(0, -1))?.severity === 'fault';
    const all = [...this.#byIdentity].filter(([identity]) => !isOutdone(identity)).map(([, finding]) => finding);
    const isDeath = ({ check }: Finding): boolean => check === 'server-died';
    const rank = ({ severity, check }: Finding): number =>
      (severity === 'fault' ? 0 : 100) + CHECKS.findIndex(({ id }) => id === check);
    return [...apportionDeaths(all.filter(isDeath)), ...all.filter((finding) => !isDeath(finding))].sort(
      (one, other) =>
        rank(one) - rank(other) || one.operation.localeCompare(other.operation) || one.cause.localeCompare(other.cause),
    );
  }
}
