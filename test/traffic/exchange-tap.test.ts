import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ExchangeTap } from '../../src/traffic/exchange-tap.ts';

function framed(firstLine, parts, chunked) {
  const bytes = parts.map((part) => Buffer.from(part).toString('latin1'));
  if (!chunked) return `${firstLine}\r\nContent-Length: ${bytes.join('').length}\r\n\r\n${bytes.join('')}`;
  const chunks = bytes.map((part) => `${part.length.toString(16)};a=b\r\n${part}\r\n`).join('');
  return `${firstLine}\r\ntransfer-encoding: Chunked\r\n\r\n${chunks}0\r\nTrailer: x\r\n\r\n`;
}

function feed(reader, text, size) {
  const bytes = Buffer.from(text, 'latin1');
  for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
}

test('pipelined messages are read whole, wherever the packets end', () => {
  const part = fc.oneof(fc.uint8Array({ minLength: 1 }), fc.constant(Buffer.from('\r\n\r\n0\r\n')));
  const messages = fc.array(fc.tuple(fc.array(part), fc.boolean()), { maxLength: 5 });
  fc.assert(
    fc.property(messages, fc.integer({ min: 1, max: 300 }), (bodies, size) => {
      const seen = [];
      const tap = new ExchangeTap(({ request, response }) =>
        seen.push([request.target, request.body ?? Buffer.alloc(0), response.body]),
      );
      feed(tap.requests, bodies.map((body, at) => framed(`ODD /a b${at} HTTP/1.1`, ...body)).join(''), size);
      const answers = bodies.map((body) => `HTTP/1.1 100 Continue\n\n${framed('HTTP/1.1 200 All is well', ...body)}`);
      feed(tap.responses, answers.join(''), size);
      expect(seen).toEqual(bodies.map(([parts], at) => [`/a b${at}`, Buffer.concat(parts), Buffer.concat(parts)]));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('answers to HEAD, and 204 and 304, have no body whatever their length', () => {
  const statuses = [];
  const tap = new ExchangeTap(({ response }) => statuses.push(response.status));
  feed(tap.requests, ['HEAD', 'GET', 'GET'].map((method) => `${method} / HTTP/1.1\r\n\r\n`).join(''), 99);
  feed(tap.responses, [200, 304, 204].map((status) => `HTTP/1.1 ${status}\r\nContent-Length: 9\r\n\r\n`).join(''), 99);
  expect(statuses).toEqual([200, 304, 204]);
});
