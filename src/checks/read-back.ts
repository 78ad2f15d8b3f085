import type { Endpoints } from '../api/endpoints.ts';
import type { Json } from '../api/json.ts';
import { childPointer } from '../api/pointer.ts';
import type { Call } from '../http/call.ts';
import { type Entity, entityOf } from '../scenario/entity.ts';
import { callAt } from '../scenario/runner.ts';
import type { Holding } from '../scenario/holding.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Check } from './check.ts';

/** What the checks on state have in common. */
export const ON_STATE: Pick<Check, 'severity' | 'mustRepeat' | 'settlingTime'> = {
  severity: 'fault',
  mustRepeat: true,
  settlingTime: 300,
};

/** The follow-up that the checks on state need: a read of what the write created or aimed at. */
export function readBackOf(write: Visit, trace: Trace, endpoints: Endpoints): Call | undefined {
  if (!write.isWrite || write.outcome === 'failed') return undefined;
  const holding = trace.holdingAt(write) ?? trace.holdingsFrom(write).find(({ resource }) => resource.read);
  const read = holding?.resource.read;
  return read && callAt(endpoints.get(read.id), holding.references, write.step.call.user);
}

/** A plain read of an owned resource, and the write that came just before it. */
export interface ReadBack {
  readonly holding: Holding;
  readonly write: Visit;
  /** The last visit that showed the resource before the write, where nothing has changed it since. */
  readonly before?: Visit;
}

export function asReadBack(read: Visit, trace: Trace): ReadBack | undefined {
  const holding = isPlainRead(read) && !mayBeCached(read) ? trace.holdingAt(read) : undefined;
  const write = holding && trace.visits.findLast((visit) => visit.isWrite);
  if (holding === undefined || write === undefined) return undefined;
  if (write.step.call.user !== read.step.call.user || write.status === 202) return undefined;
  if (write === holding.creation) return write.succeeded ? { holding, write } : undefined;
  if (trace.holdingAt(write) !== holding) return undefined;
  const earlier = trace.visitsAt(holding.address).filter(({ index }) => index < write.index);
  const latest = earlier.findLast((visit) =>
    visit.isWrite ? visit.outcome !== 'denied' : isPlainRead(visit) && trace.holdingAt(visit) === holding,
  );
  return { holding, write, before: latest?.succeeded && !latest.isWrite ? latest : undefined };
}

function mayBeCached({ exchange }: Visit): boolean {
  const headers = exchange.response?.headers ?? {};
  return headers.age !== undefined || /(max-age|s-maxage)=0*[1-9]/.test(headers['cache-control'] ?? '');
}

function isPlainRead({ endpoint, inputs, step }: Visit): boolean {
  return endpoint.operation === endpoint.route.item?.read && !step.call.override && Object.keys(inputs).length === 1;
}

/** A top-level value of a write's body, beside what a read showed before and after it. */
export interface WrittenField {
  readonly key: string;
  readonly sent: Json;
  readonly before: Json | undefined;
  readonly after: Json;
  /** Into the later read's response. */
  readonly pointer: string;
}

export function writtenFields({ write, before }: ReadBack, read: Visit): WrittenField[] {
  const after: Entity | undefined = read.succeeded ? entityOf(read.json) : undefined;
  if (after === undefined || write.step.call.override?.rawBody !== undefined) return [];
  const earlier = entityOf(before?.json)?.fields;
  return Object.entries(entityOf(write.inputs.body)?.fields ?? {})
    .filter(([key]) => Object.hasOwn(after.fields, key))
    .map(([key, sent]) => ({
      key,
      sent,
      before: earlier?.[key],
      after: after.fields[key] as Json,
      pointer: childPointer(after.pointer, key),
    }));
}

/** Whether a server that trims, cuts, rounds or folds case could have stored `sent` as `stored`. */
export function mayBeStoredAs(sent: Json, stored: Json | undefined): boolean {
  if (typeof sent === 'object' || typeof stored === 'object' || stored === undefined) return true;
  if (typeof sent === 'number' && typeof stored === 'number')
    return Math.abs(sent - stored) < 1 + Math.abs(sent) * 1e-6;
  const [whole, kept] = [sent, stored].map((value) =>
    String(value)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
  ) as [string, string];
  return whole === kept || (kept !== '' && whole.startsWith(kept));
}
