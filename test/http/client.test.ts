import { createServer } from 'node:net';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { Client, isLocalFailure } from '../../src/http/client.ts';
import { listen, recordingServer } from './servers.ts';

const GET = { method: 'GET', target: '/', headers: [] };
const OK = 'HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n';
const CAP = 2 * 1024 * 1024;

function clientOf(origin) {
  const client = new Client(origin, { timeout: 20_000 });
  onTestFinished(() => client.close());
  return client;
}

const rawServer = (onData) => listen(createServer((socket) => socket.on('data', (data) => onData(socket, data))));
const answering = async (answer) => clientOf((await recordingServer((_, response) => answer(response))).origin);

test('sends a request as it is, a body on GET included, and follows no redirect', async () => {
  const { origin, received } = await recordingServer((_, response) => {
    response.writeHead(302, { Location: '/next', 'Set-Cookie': ['a=1', 'b=2'], Vary: ['a', 'b'] }).end('moved');
  });
  const headers = [
    ['X-A', '1'],
    ['Transfer-Encoding', 'chunked'],
  ];
  const { response } = await clientOf(origin).send({ method: 'GET', target: '/a/../%zz?[', headers, body: 'é' });
  expect(received).toMatchObject([{ url: '/a/../%zz?[', headers: { 'x-a': '1' }, body: Buffer.from('é') }]);
  expect(response).toMatchObject({
    status: 302,
    headers: { 'set-cookie': 'a=1\nb=2', vary: 'a, b' },
    truncated: false,
  });
  expect(response.body.toString()).toBe('moved');
});

test.each([
  ['dropped', ''],
  ['dropped', 'HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nabc'],
  ['dropped', 'HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 10\r\n\r\nabc'],
  ['dropped', 'HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n'],
  ['malformed', 'SSH-2.0-server\r\n'],
  ['malformed', 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n'],
  ['malformed', 'HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n'],
  [204, 'HTTP/1.1 204 No Content\r\nContent-Length: 5\r\n\r\n'],
  [200, `HTTP/1.1 103 Early Hints\r\n\r\n${OK}`],
  [200, 'HTTP/1.0 200 OK\r\n\r\nuntil the end'],
])('%s for %j', async (expected, bytes) => {
  const { response, failure } = await clientOf(await rawServer((socket) => socket.end(bytes))).send(GET);
  expect(failure?.kind ?? response.status).toBe(expected);
});

test('a refused connection is unreachable', async () => {
  const server = createServer();
  const origin = await listen(server);
  server.close();
  const { failure } = await clientOf(origin).send(GET);
  expect(failure).toEqual({ kind: 'unreachable', message: `cannot reach ${origin}: the connection was refused` });
  expect(isLocalFailure(failure)).toBe(false);
});

test('silence is a timeout, and a slow body is truncated', async () => {
  expect((await (await answering(() => {})).send(GET, 50)).failure.kind).toBe('timeout');
  const { response } = await (await answering((slow) => slow.write('start'))).send(GET, 700);
  expect(response).toMatchObject({ body: Buffer.from('start'), truncated: true });
});

test('an event stream is cut without waiting for the timeout', async () => {
  const client = await answering((stream) =>
    stream.setHeader('Content-Type', 'text/event-stream').write('data: 1\n\n'),
  );
  const { response } = await client.send(GET, 3_600_000);
  expect(response).toMatchObject({ body: Buffer.from('data: 1\n\n'), truncated: true });
});

test('an endless body is capped', async () => {
  const client = await answering((endless) => {
    const more = () => endless.write(Buffer.alloc(1 << 18));
    endless.on('drain', more);
    more();
  });
  const { response } = await client.send(GET);
  expect([response.body.length, response.truncated]).toEqual([CAP, true]);
});

test.each([
  ['gzip', gzipSync('hello'), 5, false],
  ['deflate', deflateSync('hello'), 5, false],
  ['gzip, BR', brotliCompressSync(gzipSync('hello')), 5, false],
  ['gzip', gzipSync(Buffer.alloc(20 * CAP)), CAP, true],
  ['gzip', Buffer.from('not gzip'), 0, true],
])('undoes %s, case %#', async (coding, bytes, length, truncated) => {
  const client = await answering((coded) => coded.setHeader('Content-Encoding', coding).end(bytes));
  const { response } = await client.send(GET);
  expect([response.body.length, response.truncated]).toEqual([length, truncated]);
});

test.each([
  ['GET', 200, 3],
  ['POST', 'dropped', 2],
])('a %s on a connection that the server has given up', async (method, expected, requests) => {
  const used = new Set();
  let count = 0;
  const origin = await rawServer((socket) => {
    count++;
    if (used.has(socket)) socket.destroy();
    else socket.write(OK);
    used.add(socket);
  });
  const client = clientOf(origin);
  await client.send(GET);
  // The pool frees a connection on the next turn of the event loop.
  await new Promise((resolve) => setTimeout(resolve, 10));
  const { response, failure } = await client.send({ ...GET, method });
  expect([failure?.kind ?? response.status, count]).toEqual([expected, requests]);
});

test('what cannot be sent, or is aborted, is not the fault of the server', async () => {
  const client = clientOf(await rawServer((socket, data) => data.includes('/hang') || socket.write(OK)));
  const hanging = client.send({ ...GET, target: '/hang' });
  for (const change of [{ target: '/a b' }, { method: 'CONNECT' }, { headers: [['X', 'a\nb']] }]) {
    expect(isLocalFailure((await client.send({ ...GET, ...change })).failure)).toBe(true);
  }
  client.abortAll();
  expect(isLocalFailure((await hanging).failure)).toBe(true);
  expect((await client.send(GET)).response.status).toBe(200);
  await client.close();
  expect(isLocalFailure((await client.send(GET)).failure)).toBe(true);
});
