import { unescape } from 'node:querystring';
import type { Endpoint } from '../api/endpoints.ts';
import { type Json, parseNumber, type Scalar } from '../api/json.ts';
import { valueAt } from '../api/pointer.ts';
import { addressOf } from '../api/resources.ts';
import type { Violation } from '../api/schema.ts';
import type { Inputs } from '../http/call.ts';
import type { Exchange } from '../http/exchange.ts';
import { type Outcome, outcomeOf } from '../http/outcome.ts';
import { responseJson } from '../http/response-body.ts';
import type { Hole, Reference } from '../values/hole.ts';
import type { Step } from './scenario.ts';

/** A step with its holes filled, about to be sent. */
export interface Filled {
  readonly step: Step;
  readonly endpoint: Endpoint;
  readonly inputs: Inputs;
  readonly holes: ReadonlyMap<Hole, Scalar>;
  /** The values of the route's placeholders. */
  readonly pathValues: readonly Json[];
}

/** A step as it happened. */
export class Visit implements Filled {
  readonly step: Step;
  readonly endpoint: Endpoint;
  readonly inputs: Inputs;
  readonly holes: ReadonlyMap<Hole, Scalar>;
  readonly pathValues: readonly Json[];
  readonly index: number;
  readonly exchange: Exchange;
  readonly outcome: Outcome;
  /** Zero when there was no response. */
  readonly status: number;
  /** The response's body, where it is JSON. */
  readonly json: Json | undefined;
  /** One for each of the route's stops. */
  readonly addresses: readonly string[];
  /** How the request breaks the schema, once a check has asked. */
  violations: readonly Violation[] | undefined;

  constructor(filled: Filled, index: number, exchange: Exchange) {
    this.step = filled.step;
    this.endpoint = filled.endpoint;
    this.inputs = filled.inputs;
    this.holes = filled.holes;
    this.pathValues = filled.pathValues;
    this.index = index;
    this.exchange = exchange;
    this.outcome = outcomeOf(exchange);
    this.status = exchange.response?.status ?? 0;
    this.json = exchange.response && responseJson(exchange.response);
    this.addresses = addressesOf(filled);
  }

  get succeeded(): boolean {
    return this.outcome === 'success';
  }

  get foundNothing(): boolean {
    return this.status === 404 || this.status === 410;
  }

  get isWrite(): boolean {
    return this.endpoint.role !== 'read';
  }

  /** What a reference into this step can point at. */
  source(from: Reference['from']): Json | undefined {
    if (from !== 'location') return from === 'request' ? this.inputs : this.json;
    const path = this.exchange.response?.headers.location?.replace(/[?#].*/, '');
    return path
      ?.split('/')
      .filter(Boolean)
      .map((segment) => unescape(segment))
      .reverse();
  }

  scalarAt({ from, pointer, as }: Omit<Reference, '$hole' | 'step'>): Scalar | undefined {
    const value = valueAt(this.source(from), pointer);
    if (value === undefined || (typeof value === 'object' && (value !== null || from !== 'request'))) return undefined;
    if (as === 'string') return String(value);
    return as === 'number' && typeof value === 'string' && /^-?\d+$/.test(value) ? parseNumber(value) : value;
  }

  referenceTo(from: Reference['from'], pointer: string): Reference {
    return { $hole: 'reference', step: this.index, from, pointer };
  }
}

export function addressesOf({ endpoint, pathValues }: Filled): string[] {
  return endpoint.route.stops.map(({ resource, end }) => addressOf(resource, pathValues.slice(0, end)));
}
