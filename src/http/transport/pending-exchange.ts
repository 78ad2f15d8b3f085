import type { Dispatcher } from 'undici';
import { addHeader, type Exchange, type TransportFailure, type WireRequest, type WireResponse } from '../exchange.ts';
import { FRAMING_HEADERS } from '../framing-headers.ts';
import type { Connections } from './connections.ts';
import { decompress } from './decompress.ts';
import { failureOf } from './failure.ts';

export interface Route {
  readonly origin: string;
  readonly connections: Connections;
  readonly maxBytes: number;
  readonly pending: Set<PendingExchange>;
}

const EVENT_STREAM_MS = 100;
const NO_BYTES = Buffer.alloc(0);
const READS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** One request under way. It ends exactly once, with a response or a failure. */
export class PendingExchange implements Dispatcher.DispatchHandler {
  readonly #route: Route;
  readonly #request: WireRequest;
  readonly #resolve: (exchange: Exchange | Promise<Exchange>) => void;
  readonly #startedAt = Date.now();
  readonly #start = performance.now();
  readonly #timer: NodeJS.Timeout;
  readonly #chunks: Buffer[] = [];
  #streamTimer?: NodeJS.Timeout;
  #abort?: () => void;
  /** The failure of the first try, once a read is being sent again. */
  #firstFailure?: TransportFailure;
  #answered = false;
  #ended = false;
  #status = 0;
  #headers: Record<string, string> = {};
  #size = 0;

  constructor(
    route: Route,
    request: WireRequest,
    timeout: number,
    resolve: (exchange: Exchange | Promise<Exchange>) => void,
  ) {
    this.#route = route;
    this.#request = request;
    this.#resolve = resolve;
    this.#timer = setTimeout(() => this.#expire(timeout), timeout);
    route.pending.add(this);
    this.#dispatch(route.connections.kept, undefined);
  }

  fail(failure: TransportFailure): void {
    if (!this.#end()) return;
    const duration = performance.now() - this.#start;
    this.#resolve({ request: this.#request, failure, startedAt: this.#startedAt, duration });
    this.#abort?.();
  }

  onConnect(abort: () => void): void {
    this.#abort = abort;
    if (this.#ended) abort();
  }

  onResponseStarted(): void {
    this.#answered = true;
  }

  onHeaders(status: number, raw: Buffer[]): boolean {
    if (status < 200) return true;
    this.#status = status;
    this.#headers = headersOf(raw);
    if (/^text\/event-stream/i.test(this.#headers['content-type'] ?? '')) {
      this.#streamTimer = setTimeout(() => this.#cut(), EVENT_STREAM_MS);
    }
    return true;
  }

  onData(chunk: Buffer): boolean {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size > this.#route.maxBytes) this.#cut();
    return true;
  }

  onComplete(): void {
    this.#respond(false);
  }

  onError(error: Error): void {
    if (this.#ended) return;
    // These have no body, whatever length they state.
    if (this.#status === 204 || this.#status === 304) return this.#respond(false);
    const { origin, connections } = this.#route;
    const { cause, wasUsed } = connections.endingOf(error);
    const failure = failureOf(cause, origin, this.#abort !== undefined);
    this.#abort = undefined;
    // The server may have closed the connection as idle just as the request left. Only a read is safe to repeat.
    const mayBeStale = failure.kind === 'dropped' && !this.#answered && wasUsed;
    if (mayBeStale && this.#firstFailure === undefined && READS.has(this.#request.method)) {
      this.#firstFailure = failure;
      this.#dispatch(connections.singleUse, true);
    } else {
      this.fail(this.#firstFailure ?? failure);
    }
  }

  #dispatch(pool: Dispatcher, reset: true | undefined): void {
    const { method, target, body } = this.#request;
    const headers: string[] = [];
    for (const [name, value] of this.#request.headers) {
      if (!FRAMING_HEADERS.has(name.toLowerCase())) headers.push(name, value);
    }
    pool.dispatch({ method, path: target, headers, body, reset }, this);
  }

  #expire(timeout: number): void {
    if (this.#status !== 0) return this.#cut();
    const missing = this.#abort === undefined ? `no connection to ${this.#route.origin}` : 'no response';
    this.fail({ kind: 'timeout', message: `${missing} within ${Math.round(timeout)} ms` });
  }

  #cut(): void {
    this.#respond(true);
    this.#abort?.();
  }

  #respond(truncated: boolean): void {
    if (!this.#end()) return;
    const { maxBytes } = this.#route;
    const [first = NO_BYTES] = this.#chunks;
    const size = Math.min(this.#size, maxBytes);
    const body = first.length === size ? first : Buffer.concat(this.#chunks, size);
    const response: WireResponse = { status: this.#status, headers: this.#headers, body, truncated };
    const duration = performance.now() - this.#start;
    const exchange = { request: this.#request, response, startedAt: this.#startedAt, duration };
    if (size === 0 || this.#headers['content-encoding'] === undefined) this.#resolve(exchange);
    else this.#resolve(decompress(response, maxBytes).then((decoded) => ({ ...exchange, response: decoded })));
  }

  /** False when the exchange has ended before. */
  #end(): boolean {
    if (this.#ended) return false;
    this.#ended = true;
    clearTimeout(this.#timer);
    clearTimeout(this.#streamTimer);
    this.#route.pending.delete(this);
    return true;
  }
}

function headersOf(raw: readonly Buffer[]): Record<string, string> {
  const headers: Record<string, string> = {};
  for (let index = 0; index < raw.length; index += 2) {
    addHeader(headers, raw[index]?.toString('latin1') ?? '', raw[index + 1]?.toString('latin1').trimEnd() ?? '');
  }
  return headers;
}
