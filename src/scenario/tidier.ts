import type { Endpoint } from '../api/endpoints.ts';
import type { Json } from '../api/json.ts';
import { valueAt } from '../api/pointer.ts';
import type { Resource } from '../api/resources.ts';
import type { Gateway } from '../http/gateway.ts';
import type { Safety } from './guard/guard.ts';
import type { Holding } from './holding.ts';
import type { Journal, Removal } from './journal.ts';
import type { Creation, Peek, Trace } from './trace.ts';
import type { Visit } from './visit.ts';

interface Remover {
  readonly peek: Peek;
  requestFor(resource: Resource, values: readonly Json[]): Removal;
  remove(trace: Trace, resource: Resource, values: readonly Json[], user: string | undefined): Promise<Visit>;
}

/** Keeps the books on what scenarios create, and deletes it when they end. */
export class Tidier {
  /** For each operation, how many creations had no address at which to delete them, and no parent that has. */
  readonly undeletable = new Map<Endpoint, number>();
  readonly #owed = new WeakMap<Holding, Removal>();

  constructor(
    readonly parts: { readonly gateway: Gateway; readonly journal: Journal; readonly safety: Safety },
    readonly remover: Remover,
  ) {}

  /** Takes a write, and what it created. */
  note(write: Visit, creation: Creation | undefined, trace: Trace): void {
    const { endpoint, succeeded } = write;
    const deleted =
      succeeded && endpoint.role === 'delete' ? (trace.holdingAt(write) ?? namedBy(write, trace)) : undefined;
    if (deleted) {
      deleted.deletion ??= write;
      this.#settle(deleted, true);
    }
    if (creation === undefined && !(succeeded && endpoint.role === 'create')) return;
    const goesWithParent = write.addresses.some((address) => trace.holdings.get(address)?.resource.remove);
    const holdings = creation?.holdings ?? [];
    if (creation) trace.creations.set(write, creation);
    for (const holding of holdings) {
      const replaced = trace.holdings.get(holding.address);
      if (replaced) this.#settle(replaced, true);
      trace.holdings.set(holding.address, holding);
      if (holding.movedFrom === undefined) continue;
      if (this.#owed.has(holding.movedFrom)) this.#owe(holding);
      this.#settle(holding.movedFrom, true);
      trace.holdings.delete(holding.movedFrom.address);
    }
    if (holdings[0]?.movedFrom) return;
    // One creation's holdings are addresses of one thing.
    const removable = holdings.find(({ resource }) => resource.remove);
    // Not every API deletes children with their parent, which matters only where the data does.
    const canWait = this.parts.safety.disposable && goesWithParent && removable?.resource.parent;
    if (removable && !canWait) this.#owe(removable);
    if (!removable && !goesWithParent) this.undeletable.set(endpoint, (this.undeletable.get(endpoint) ?? 0) + 1);
  }

  /** Deletes the newest first, and tries once more what others may have stood in the way of. */
  async tidy(trace: Trace): Promise<void> {
    const holdings = [...trace.holdings.values()].filter((holding) => this.#owed.has(holding)).reverse();
    try {
      const refused = await this.#removeEach(holdings, trace);
      await this.#removeEach(refused, trace);
    } finally {
      for (const holding of holdings) this.#settle(holding, false);
    }
  }

  async #removeEach(holdings: readonly Holding[], trace: Trace): Promise<Holding[]> {
    const refused: Holding[] = [];
    for (const holding of holdings) {
      const target = [trace, holding.resource, holding.values, holding.creation.step.call.user] as const;
      const visit = await this.remover.remove(...target);
      // Some APIs answer 403 or 500 for what is gone already, and then answer a read alike.
      const mayBeGone =
        visit.status === 400 || visit.status === 500 || (visit.status === 403 && this.parts.safety.disposable);
      const read = mayBeGone ? await this.remover.peek(...target) : undefined;
      const isGone = read && (read.foundNothing || read.status === visit.status);
      if (visit.succeeded || visit.foundNothing || isGone) this.#settle(holding, true);
      else refused.push(holding);
    }
    return refused;
  }

  #owe(holding: Holding): void {
    const { gateway, journal } = this.parts;
    const removal = this.remover.requestFor(holding.resource, holding.values);
    const user = gateway.userNamed(holding.creation.step.call.user);
    journal.created(removal, user.name, user.hasCredentials);
    this.#owed.set(holding, removal);
    gateway.budget.owed++;
  }

  #settle(holding: Holding, isGone: boolean): void {
    const removal = this.#owed.get(holding);
    if (removal === undefined) return;
    this.#owed.delete(holding);
    this.parts.gateway.budget.owed--;
    if (isGone) this.parts.journal.deleted(removal);
  }
}

function namedBy({ endpoint, inputs }: Visit, trace: Trace): Holding | undefined {
  return [...trace.holdings.values()].find(
    ({ resource: { remove, idPointer }, values }) =>
      idPointer && remove === endpoint.operation && valueAt(inputs, idPointer) === values[0],
  );
}
