import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Listens on loopback until the test ends, and gives the origin. */
export async function listen(server, scheme = 'http') {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

/** An HTTP server that keeps every request, with its whole body. */
export async function recordingServer(answer) {
  const received = [];
  const server = createServer({ maxHeaderSize: 1 << 20 }, async (request, response) => {
    const { method, url, headers } = request;
    received.push({ method, url, headers: { ...headers }, body: await buffer(request) });
    answer(received.at(-1), response);
  });
  return { origin: await listen(server), received };
}
