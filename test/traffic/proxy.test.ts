import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../../src/traffic/proxy.ts';

const GET = 'GET /a HTTP/1.1\r\nHost: x\r\n\r\n';

async function proxyFor(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const exchanges = [];
  const upstream = `http://127.0.0.1:${server.address().port}`;
  const proxy = await startProxy({ upstream, onExchange: (exchange) => exchanges.push(exchange) });
  onTestFinished(async () => {
    await proxy.close();
    server.close();
  });
  const send = (bytes) => {
    const socket = connect(new URL(proxy.origin).port, '127.0.0.1');
    socket.write(bytes);
    return buffer(socket);
  };
  return { proxy, exchanges, send };
}

test('bytes pass unchanged, and the exchange is decoded', async () => {
  const request = Buffer.from('PUT /a/../%zz?\xe9 HTTP/1.1\r\nX-Odd:  1\r\ncontent-length: 2\r\n\r\n\0\xff', 'latin1');
  const head = 'HTTP/1.0 201 Made\r\nSet-Cookie: a\r\nSet-Cookie: b\r\nContent-Encoding: gzip\r\n\r\n';
  const answer = Buffer.concat([Buffer.from(head), gzipSync('done')]);
  let received;
  const { exchanges, send } = await proxyFor(
    createServer((socket) =>
      socket.once('data', (bytes) => {
        received = bytes;
        socket.end(answer);
      }),
    ),
  );
  expect(await send(request)).toEqual(answer);
  expect(received).toEqual(request);
  expect(exchanges).toMatchObject([
    {
      request: { method: 'PUT', target: '/a/../%zz?é', body: Buffer.from([0, 255]) },
      response: { status: 201, headers: { 'set-cookie': 'a\nb' }, body: Buffer.from('done'), truncated: false },
    },
  ]);
});

test('large bodies pass whole and are kept in part', async () => {
  const { proxy, exchanges } = await proxyFor(
    createHttpServer(async (request, response) => response.end(await buffer(request))),
  );
  const body = Buffer.alloc(20_000_000, 7);
  const echoed = await (await fetch(proxy.origin, { method: 'POST', body })).arrayBuffer();
  expect(body.equals(Buffer.from(echoed))).toBe(true);
  expect([exchanges[0].response.truncated, exchanges[0].response.body.length]).toEqual([true, 1024 * 1024]);
});

test('concurrent requests are each paired with their own answer', async () => {
  const { proxy, exchanges } = await proxyFor(createHttpServer((request, response) => response.end(request.url)));
  await Promise.all(Array.from({ length: 200 }, async (_, at) => (await fetch(`${proxy.origin}/${at}`)).text()));
  expect(exchanges.filter(({ request, response }) => request.target === `${response.body}`)).toHaveLength(200);
});

test.each([
  ['a close', (socket) => socket.end(), { failure: { kind: 'dropped' } }],
  ['a reset', (socket) => socket.resetAndDestroy(), { failure: { kind: 'dropped' } }],
  ['another protocol', (socket) => socket.end('SSH-2.0\r\n'), { failure: { kind: 'malformed' } }],
  [
    'half a body',
    (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf'),
    { response: { body: Buffer.from('half'), truncated: true } },
  ],
])('%s is recorded', async (_, misbehave, expected) => {
  const { exchanges, send } = await proxyFor(createServer((socket) => socket.once('data', () => misbehave(socket))));
  await send(GET);
  expect(exchanges).toMatchObject([expected]);
});

test('a request to a dead API is recorded', async () => {
  const server = createServer();
  const { exchanges, send } = await proxyFor(server);
  await once(server.close(), 'close');
  await send(GET);
  expect(exchanges).toMatchObject([{ request: { target: '/a' }, failure: { kind: 'unreachable' } }]);
});

test('closing reports what still waits', async () => {
  const server = createHttpServer();
  const { proxy, exchanges, send } = await proxyFor(server);
  const answer = send(GET);
  await once(server, 'request');
  await Promise.all([proxy.close(), answer]);
  expect(exchanges).toMatchObject([{ failure: { kind: 'timeout' } }]);
});

test('an address that is not http is refused', async () => {
  await expect(startProxy({ upstream: 'nowhere', onExchange() {} })).rejects.toThrow(
    'The proxy needs an http:// address, not "nowhere".',
  );
});
