import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { messageOf, UsageError } from '../api/usage-error.ts';
import type { Exchange, TransportFailure } from '../http/exchange.ts';
import { ExchangeTap } from './exchange-tap.ts';

export interface ProxyOptions {
  /** The API's origin, such as `http://127.0.0.1:8080`. */
  readonly upstream: string;
  /** Any free one when absent. */
  readonly port?: number;
  readonly onExchange: (exchange: Exchange) => void;
}

export interface RecordingProxy {
  readonly origin: string;
  /** Cuts every connection. When it resolves, every request has been reported. */
  close(): Promise<void>;
}

const SOCKET_OPTIONS = { allowHalfOpen: true, noDelay: true };
const GAVE_UP: TransportFailure = { kind: 'timeout', message: 'The client stopped waiting.' };

/** Relays each connection on loopback to one of its own upstream, byte for byte, and reads the HTTP on the side. */
export async function startProxy({ upstream, port = 0, onExchange }: ProxyOptions): Promise<RecordingProxy> {
  const address = addressOf(upstream);
  const cutters = new Set<() => void>();
  const server = createServer(SOCKET_OPTIONS, (client) => {
    const cut = relay(client, address, new ExchangeTap(onExchange), () => cutters.delete(cut));
    cutters.add(cut);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new UsageError(`The proxy cannot listen on port ${port}: ${messageOf(error)}`);
  }
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      for (const cut of cutters) cut();
      await closed;
    },
  };
}

function addressOf(upstream: string): { host: string; port: number } {
  const url = URL.parse(upstream);
  if (url?.protocol !== 'http:') throw new UsageError(`The proxy needs an http:// address, not "${upstream}".`);
  return { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port || 80) };
}

/** Returns a function that cuts the connection. */
function relay(
  client: Socket,
  address: { host: string; port: number },
  tap: ExchangeTap,
  onOver: () => void,
): () => void {
  let server: Socket | undefined;
  let connected = false;

  function cut(): void {
    client.destroy();
    server?.destroy();
    tap.close(GAVE_UP);
    onOver();
  }

  function open(): Socket {
    const socket = connect({ ...address, ...SOCKET_OPTIONS }, () => {
      connected = true;
    });
    socket.on('data', (bytes: Buffer) => {
      forward(bytes, socket, client);
      tap.responses.push(bytes);
    });
    socket.on('end', () => {
      tap.responses.end();
      tap.close(client.readableEnded ? GAVE_UP : { kind: 'dropped', message: 'The API closed the connection.' });
      client.end();
    });
    socket.on('error', ({ message }) => {
      tap.close({ kind: connected ? 'dropped' : 'unreachable', message });
      // An answer that came before the reset must still reach the client.
      client.resume().destroySoon();
    });
    return socket;
  }

  // Connecting on the first bytes means that a request to a dead API is seen, and so recorded.
  client.on('data', (bytes: Buffer) => {
    server ??= open();
    if (server.writable) forward(bytes, client, server);
    tap.requests.push(bytes);
  });
  client.on('end', () => (server ?? client).end());
  client.on('error', cut);
  client.on('close', cut);
  return cut;
}

function forward(bytes: Buffer, from: Socket, to: Socket): void {
  if (to.write(bytes)) return;
  from.pause();
  to.once('drain', () => from.resume());
}
