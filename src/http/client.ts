import type { Exchange, WireRequest } from './exchange.ts';
import { Connections } from './transport/connections.ts';
import { localFailure } from './transport/failure.ts';
import { PendingExchange, type Route } from './transport/pending-exchange.ts';
import type { TlsOptions } from './transport/tls.ts';

export { isLocalFailure } from './transport/failure.ts';
export type { TlsOptions };

export interface ClientOptions {
  readonly tls?: TlsOptions;
  /** Milliseconds for a whole exchange. */
  readonly timeout: number;
  /** How much of a body is kept, before and after decompression. */
  readonly maxBytes?: number;
}

const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Sends requests to one origin as they are written. It follows no redirects. */
export class Client {
  readonly #route: Route;
  readonly #timeout: number;

  constructor(origin: string, { tls, timeout, maxBytes = MAX_BODY_BYTES }: ClientOptions) {
    this.#route = { origin, connections: new Connections(origin, tls), maxBytes, pending: new Set() };
    this.#timeout = timeout;
  }

  /** Never rejects: whatever goes wrong is the exchange's failure. */
  send(request: WireRequest, timeout: number = this.#timeout): Promise<Exchange> {
    return new Promise((resolve) => new PendingExchange(this.#route, request, timeout, resolve));
  }

  /** Ends every exchange under way with a local failure. The client stays usable. */
  abortAll(): void {
    for (const exchange of this.#route.pending) exchange.fail(localFailure('the request was aborted'));
  }

  close(): Promise<void> {
    this.abortAll();
    return this.#route.connections.close();
  }
}
