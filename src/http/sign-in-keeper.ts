import type { Operation } from '../api/operation.ts';
import { UsageError } from '../api/usage-error.ts';
import type { User } from './auth/user.ts';

export type Called = Pick<Operation, 'id' | 'method' | 'secured'>;

const TURNED_AWAY = new Set([302, 401, 403]);
const FUTILE_RENEWALS = 2;
const FAILED_SIGN_INS = 3;
const REFUSALS_FOR_GOOD = 30;

/** Keeps one user signed in, and tells a refusal that one operation likes to give from credentials that have lapsed. */
export class SignInKeeper {
  readonly user: User;
  readonly #worked = new Set<Called>();
  readonly #lapsed = new Set<Called>();
  readonly #futileRenewals = new Map<Called, number>();
  #refusals = 0;
  #failedSignIns = 0;
  #renewal: Promise<void> | undefined;

  constructor(user: User) {
    this.user = user;
  }

  /** Whether a request signed in `generation` is worth another try, with new credentials if need be. */
  async recover(operation: Called, status: number, generation: number): Promise<boolean> {
    // Some APIs turn a lapsed session away with a 403 or a redirect, which only a run of them gives away.
    const isSuspect = TURNED_AWAY.has(status) && this.#worked.has(operation) && this.#refusals % 10 === 6;
    if (status !== 401 && !isSuspect) return false;
    if (!this.user.canRenew || (this.#futileRenewals.get(operation) ?? 0) >= FUTILE_RENEWALS) return false;
    if (generation === this.user.generation) await this.renew();
    return true;
  }

  renew(): Promise<void> {
    this.#renewal ??= this.#signIn().finally(() => {
      this.#renewal = undefined;
    });
    return this.#renewal;
  }

  /** Takes the final status of a call, and throws once the credentials are clearly gone for good. */
  note(operation: Called, status: number, renewed: boolean): void {
    if (status < 300) {
      this.#worked.add(operation);
      if (operation.secured) this.#futileRenewals.delete(operation);
      if (this.#refusals > 0 && (operation.secured || this.#lapsed.has(operation))) {
        this.#refusals = 0;
        this.#lapsed.clear();
      }
    }
    if (!TURNED_AWAY.has(status) || !this.user.hasCredentials) return;
    if (renewed) this.#futileRenewals.set(operation, (this.#futileRenewals.get(operation) ?? 0) + 1);
    // A POST that is not declared secured may be a login, which answers 401 to most input.
    if (!this.#worked.has(operation) || (status === 401 && !operation.secured && operation.method === 'POST')) return;
    this.#lapsed.add(operation);
    // Operations that had worked deserve another renewal, however futile the last ones looked.
    if (this.#refusals % 10 === 5) this.#futileRenewals.clear();
    this.#refusals++;
    if (this.#hasLapsedForGood(status)) {
      throw new UsageError(
        `The credentials of user "${this.user.name}" stopped working: ${operation.id} and others succeeded earlier, ` +
          `and now answer ${status}.${this.user.canRenew ? '' : ' To have tokens renewed, give a login with --auth.'}`,
      );
    }
  }

  #hasLapsedForGood(status: number): boolean {
    const isWidespread = this.#lapsed.size >= Math.min(2, this.#worked.size);
    if (status === 401) return isWidespread && this.#refusals >= REFUSALS_FOR_GOOD;
    // Many APIs answer 403 for a missing resource, so it must also come from an operation that names none.
    return (
      isWidespread && this.#refusals >= 2 * REFUSALS_FOR_GOOD && [...this.#lapsed].some(({ id }) => !id.includes('{'))
    );
  }

  async #signIn(): Promise<void> {
    try {
      await this.user.signIn();
      this.#failedSignIns = 0;
    } catch (error) {
      if (!(error instanceof UsageError) || ++this.#failedSignIns >= FAILED_SIGN_INS) throw error;
    }
  }
}
