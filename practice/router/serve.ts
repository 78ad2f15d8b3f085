import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { receiveBody } from './body.ts';
import { Dispatcher, DOCUMENT_PATH } from './dispatcher.ts';
import { errorBody } from './refusal.ts';
import { JSON_TYPE, sendReply } from './reply.ts';
import type { Api } from './route.ts';

export interface ServeOptions {
  /** Leaves out every planted fault. */
  correct?: boolean;
  port?: number;
  /** Each internal error is added to this file, with its stack. */
  logFile?: string;
}

export interface Served {
  origin: string;
  schemaUrl: string;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
// Longer than any client keeps an idle connection, so that none is closed just as it is reused.
const KEEP_ALIVE_MS = 15 * 60_000;
const LINGER_MS = 5_000;

export async function serve(api: Api, { correct = false, port = 0, logFile }: ServeOptions): Promise<Served> {
  const log = (entry: string): void => {
    if (logFile !== undefined) appendFileSync(logFile, entry);
  };
  // A log that cannot be written stops the start, and a reader of the log finds it there.
  log('');
  const dispatcher = new Dispatcher(api, correct, log);
  const listener: RequestListener = (request, response) =>
    receiveBody(request, (bytes) => void dispatcher.answer(request, bytes).then((reply) => sendReply(response, reply)));

  // Left to itself, Node answers these cases with no body, an undocumented status or a closed connection.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requireHostHeader: false }, listener)
    .on('checkExpectation', listener)
    .on('clientError', (_error, socket) => refuseUnreadable(socket as Socket))
    .on('connect', (_request, socket) => refuseUnreadable(socket as Socket));
  await once(server.listen(port, HOST), 'listening');

  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    schemaUrl: origin + DOCUMENT_PATH,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function refuseUnreadable(socket: Socket): void {
  if (!socket.writable) return;
  const body = JSON.stringify(errorBody(400, 'The request is not readable as HTTP, or its head is too large'));
  const headers = `content-type: ${JSON_TYPE}\r\ncontent-length: ${body.length}\r\nconnection: close`;
  const destroy = (): void => void socket.destroy();
  socket.on('error', destroy).setTimeout(LINGER_MS, destroy).resume();
  socket.end(`HTTP/1.1 400 Bad Request\r\n${headers}\r\n\r\n${body}`);
}
