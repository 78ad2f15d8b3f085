import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import fc from 'fast-check';
import { request } from 'undici';
import { expect, test } from 'vitest';
import { ADDRESS, openShop, upload } from './shop-client.ts';

const RUNS = 150;
const MULTIPART = 'multipart/form-data; boundary=fence';
const STEP_BEFORE = { items: 'items', checkout: 'items', pay: 'checkout', ship: 'pay', refund: 'ship' };
const FITTING = {
  email: 'a@example.com',
  password: 'long enough',
  newPassword: 'long enough',
  name: 'Some name',
  category: 'books',
  price: 5,
  rating: 3,
  file: 'bytes',
  // In a store that the bulk delete leaves standing.
  productId: 3,
  quantity: 1,
  address: ADDRESS,
  deliveryDate: '01/01/2031',
  cardToken: '12345678',
  carrier: 'post',
  trackingNumber: '123456',
  reason: 'late',
};

const oddText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('', ' ', '\0', '\ud800', '__proto__', 'constructor', "'", 'İ'.repeat(60), '🍵🍵🍵', 'x'.repeat(301)),
);
const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(null, true, false, 0, -1, 0.001, 1, 366, 100_000, 2 ** 31, 1e308, [], {}, 'express', ['a', 'a']),
  fc.jsonValue({ maxDepth: 2 }),
);
const oddSegment = fc.oneof(
  fc.constantFrom('%', '%ff', '%00', '0', '-1', '1.5', '__proto__', '9'.repeat(400), '99999', 'x'.repeat(20_000)),
  fc.webSegment().map((segment) => `x${segment}`),
);
const oddBytes = fc.oneof(
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.constantFrom(
    '',
    'null',
    '{"__proto__":{"name":"Inherited"}}',
    '{"name":"Endless","category":"books","price":1e999}',
    '['.repeat(50_000) + ']'.repeat(50_000),
    `<shipment>${'<a>'.repeat(9_000)}${'</a>'.repeat(9_000)}</shipment>`,
    '<shipment><__proto__>1</__proto__></shipment>',
    '<!DOCTYPE a [<!ENTITY b "c">]><shipment>&b;</shipment>',
    '--fence\r\nContent-Disposition: form-data; name="file"; filename="',
    'cardToken=%ff%',
    'x'.repeat(1_000_000),
  ),
);
const rarely = (arbitrary) => fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const pairs = (fields) =>
  Object.entries(fields).map(([name, v]) => [name, typeof v === 'string' ? v : JSON.stringify(v)]);
const part = ([name, value]) =>
  `--fence\r\nContent-Disposition: form-data; name="${name}"${name === 'file' ? '; filename="f"' : ''}\r\n\r\n${value}\r\n`;
const encoders = {
  'application/json': JSON.stringify,
  'application/x-www-form-urlencoded': (fields) => new URLSearchParams(pairs(fields)).toString(),
  'application/xml': (fields) =>
    `<shipment>${pairs(fields)
      .map(([k, v]) => `<${k}>${v}</${k}>`)
      .join('')}</shipment>`,
  'multipart/form-data': (fields) => `${pairs(fields).map(part).join('')}--fence--\r\n`,
};

/** Fields that would be accepted, with up to two of them made odd. */
function nearlyFitting(names) {
  const fitting = Object.fromEntries(names.filter((name) => name in FITTING).map((name) => [name, FITTING[name]]));
  if (names.length === 0) return fc.constant({});
  return fc.dictionary(fc.constantFrom(...names), oddValue, { maxKeys: 2 }).map((odd) => ({ ...fitting, ...odd }));
}

async function fittingIds(client, template) {
  if (template.startsWith('/orders/')) {
    const order = await client.orderAfter(STEP_BEFORE[template.split('/')[3]] ?? 'refund');
    return { orderId: order.split('/')[2] };
  }
  if (!template.includes('{')) return {};
  const product = await client.product();
  const [, , storeId, , productId] = product.split('/');
  const childId = async (kind, body) => (await client.send('POST', `${product}/${kind}`, body)).body.id;
  return {
    storeId,
    productId,
    reviewId: template.includes('{reviewId}') && (await childId('reviews', { rating: 1 })),
    attachmentId: template.includes('{attachmentId}') && (await childId('attachments', upload('x'))),
  };
}

test('the correct version answers junk as its document says, and refuses what breaks the schema', async () => {
  const client = await openShop({ correct: true });
  const { paths, components } = await (await fetch(client.shop.schemaUrl)).json();
  const ajv = formats(new Ajv({ strict: false }));
  const validators = new Map();
  const fits = (schema, value) => {
    if (!validators.has(schema)) validators.set(schema, ajv.compile({ ...schema, components }));
    return validators.get(schema)(value);
  };
  const neverSucceeded = new Set();

  for (const [template, methods] of Object.entries(paths)) {
    for (const [method, { operationId, parameters, requestBody, responses }] of Object.entries(methods)) {
      const [mediaType, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
      const { properties = {} } = components.schemas[schema?.$ref?.split('/').at(-1)] ?? schema ?? {};
      const junk = fc.record({
        fields: nearlyFitting(Object.keys(properties)),
        query: nearlyFitting(parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name)),
        segment: rarely(oddSegment),
        bytes: rarely(oddBytes),
        contentType: rarely(fc.constantFrom('', ';', 'text/plain', 'multipart/form-data', ...Object.keys(encoders))),
      });
      // These would sign the demo user out, so another user makes them.
      const endsSession = ['logOut', 'changePassword'].includes(operationId);
      let ids = await fittingIds(client, template);
      let users = 0;
      neverSucceeded.add(operationId);

      const property = fc.asyncProperty(junk, async ({ fields, query, segment, bytes, contentType }) => {
        let { authorization } = client;
        if (endsSession) {
          const account = { ...FITTING, email: `${operationId}${++users}@example.com` };
          await client.send('POST', '/users', account);
          authorization = `Bearer ${(await client.send('POST', '/auth/login', account)).body.accessToken}`;
        }
        const path = template.replaceAll(/\{(\w+)\}/g, (_, name) => segment ?? ids[name]);
        const url = `${client.shop.origin}/api/v1${path}?${new URLSearchParams(pairs(query)).toString()}`;
        const { statusCode, headers, body } = await request(url, {
          method: method.toUpperCase(),
          headers: {
            authorization,
            'content-type': contentType ?? (mediaType === 'multipart/form-data' ? MULTIPART : mediaType),
          },
          body: bytes ?? encoders[mediaType]?.(fields),
        });
        const content = await body.text();

        const documented = responses[statusCode];
        expect(documented, `${operationId} answered ${statusCode}: ${content}`).toBeDefined();
        for (const name of Object.keys(documented.headers ?? {})) expect(headers).toHaveProperty(name.toLowerCase());
        if (documented.content) {
          const type = headers['content-type'];
          const value = type.includes('json') ? JSON.parse(content) : content;
          expect(fits(documented.content[type].schema, value), content).toBe(true);
        } else {
          expect(content).toBe('');
        }
        if (statusCode >= 300) return;
        neverSucceeded.delete(operationId);
        if (mediaType === 'application/json' && bytes === undefined) expect(fits(schema, fields)).toBe(true);
        if (method !== 'get') ids = await fittingIds(client, template);
      });
      await fc.assert(property, { seed: 1, numRuns: RUNS, endOnFailure: true });
    }
  }
  expect([...neverSucceeded]).toEqual([]);
});

test.each([
  ['\x00\x01 junk\r\n\r\n', 400],
  ['CONNECT /api/v1/stores HTTP/1.1\r\n\r\n', 400],
  ['POST /api/v1/users HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n', 400],
  ['GET /api/v1/stores HTTP/1.1\r\nExpect: wonders\r\nConnection: close\r\n\r\n', 200],
  ['TRACE /api/v1/stores HTTP/1.1\r\nConnection: close\r\n\r\n', 405],
])('%j gets a %i in JSON', async (bytes, status) => {
  const { shop } = await openShop({ correct: true });
  const socket = connect(Number(new URL(shop.origin).port), '127.0.0.1');
  socket.write(bytes);
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toContain(`HTTP/1.1 ${status} `);
  expect(JSON.parse(body)).toBeTypeOf('object');
});
