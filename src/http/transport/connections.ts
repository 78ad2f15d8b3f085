import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import type { buildConnector, Pool } from 'undici';
import { connectionOptions, type TlsOptions } from './tls.ts';

const require = createRequire(import.meta.url);
// These two load in under half the time of undici's entry point, which brings fetch, WebSocket and caches.
const ConnectionPool = require('undici/lib/dispatcher/pool.js') as typeof Pool;
const connectorFor = require('undici/lib/core/connect.js') as typeof buildConnector;

/** Shorter than servers keep an idle connection, so that they seldom close one just as it is used again. */
const IDLE_MS = 1000;
const MAX_HEAD_BYTES = 256 * 1024;

/** How a connection ended. */
interface Ending {
  /** The socket's first error. undici reports its last, which after a TLS alert is only that it closed. */
  readonly cause: Error;
  /** Whether the server had sent anything on it. */
  readonly wasUsed: boolean;
}

/** The connections to one origin. */
export class Connections {
  readonly kept: Pool;
  /** For requests that close their connection, so that each gets a new one. */
  readonly singleUse: Pool;
  readonly #sockets = new Set<Socket>();
  readonly #endings = new WeakMap<Error, Ending>();

  constructor(origin: string, tls: TlsOptions | undefined) {
    const connector = connectorFor({ ...connectionOptions(tls), timeout: 0 } as buildConnector.BuildOptions);
    const options: Pool.Options = {
      connect: (address, callback) => this.#watch(connector(address, callback) as unknown as Socket),
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveTimeout: IDLE_MS,
      maxHeaderSize: MAX_HEAD_BYTES,
    };
    this.kept = new ConnectionPool(origin, options);
    this.singleUse = new ConnectionPool(origin, options);
  }

  endingOf(error: Error): Ending {
    return this.#endings.get(error) ?? { cause: error, wasUsed: false };
  }

  async close(): Promise<void> {
    const destroyed = [this.kept.destroy(), this.singleUse.destroy()];
    // A pool leaves alone the sockets that are still connecting, and they would keep the process alive.
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all(destroyed);
  }

  #watch(socket: Socket): void {
    this.#sockets.add(socket);
    socket.once('close', () => this.#sockets.delete(socket));
    let cause: Error | undefined;
    socket.on('error', (error) => {
      cause ??= error;
      this.#endings.set(error, { cause, wasUsed: socket.bytesRead > 0 });
    });
  }
}
