import type { Json } from '../api/json.ts';
import { childPointer, valueAt } from '../api/pointer.ts';
import { addressOf, type Resource } from '../api/resources.ts';
import { keepsRoute } from '../http/compile-call.ts';
import type { Reference } from '../values/hole.ts';
import { isReference } from './slice.ts';
import type { Visit } from './visit.ts';

/** A resource that a trace created, and so owns. */
export interface Holding {
  readonly resource: Resource;
  readonly address: string;
  /** One for each placeholder up to the resource's own. */
  readonly references: readonly Reference[];
  readonly values: readonly Json[];
  /** The write that gave it this address. */
  readonly creation: Visit;
  /** The API or its schema says that this is the address; it is not just inferred from a read that worked. */
  readonly isStated: boolean;
  readonly movedFrom?: Holding;
  deletion?: Visit;
}

/** Undefined when the references give no usable path. */
export function holdingAt(
  resource: Resource,
  references: readonly Reference[],
  creation: Visit,
  { visits }: { readonly visits: readonly Visit[] },
  isStated = false,
): Holding | undefined {
  const values = references.map((reference) => visits[reference.step]?.scalarAt(reference) ?? null);
  if (!values.every((value) => value !== null && keepsRoute(value))) return undefined;
  return { resource, address: addressOf(resource, values), references, values, creation, isStated };
}

/** References to the visit's placeholders, straight to where each value came from. */
export function pathReferences(visit: Visit): Reference[] {
  return visit.endpoint.route.parameters.map(({ name }) => {
    const pointer = childPointer('/path', name);
    const given = valueAt(visit.step.call.inputs, pointer);
    return isReference(given) ? given : visit.referenceTo('request', pointer);
  });
}
