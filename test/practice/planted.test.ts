import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { plantedFaults } from '../../practice/shop/planted.ts';
import { openShop, PRODUCT, upload } from './shop-client.ts';

const crash = (response, rightStatus) => ({ response, seen: response.status, wrong: 500, right: rightStatus });

// Each gives the response at fault, what was seen, and what that is in the faulty and in the correct version.
const sequences = {
  'price-overflow': async ({ send, store }) =>
    crash(await send('POST', `${await store()}/products`, { ...PRODUCT, price: 100_000 }), 201),
  'emoji-in-name': async ({ send, store }) =>
    crash(await send('POST', `${await store()}/products`, { ...PRODUCT, name: 'Tea 🍵' }), 201),
  'null-note': async ({ send }) => crash(await send('POST', '/orders', { note: null }), 201),
  'express-gift-wrap': async ({ send }) =>
    crash(await send('POST', '/orders', { shipping: 'express', giftWrap: true }), 201),
  'store-credit-refund': async ({ send, orderAfter }) =>
    crash(await send('POST', `${await orderAfter('ship')}/refund`, { reason: 'late', asStoreCredit: true }), 200),
  'empty-upload': async ({ send, product }) =>
    crash(await send('POST', `${await product()}/attachments`, upload('')), 422),
  async 'review-of-deleted-product'({ send, product }) {
    const path = await product();
    await send('DELETE', path);
    return crash(await send('POST', `${path}/reviews`, { rating: 3 }), 404);
  },
  async 'unescaped-search'({ send }) {
    const response = await send('GET', "/stores/1/products?q=it's");
    return { response, seen: response.dropped, wrong: true, right: false };
  },
  async 'duplicate-name-trace'({ send }) {
    const response = await send('POST', '/stores', { name: 'corner books' });
    const seen = [response.status, /at .+:\d+:\d+/.test(JSON.stringify(response.body))];
    return { response, seen, wrong: [409, true], right: [409, false] };
  },
  async 'paid-total-as-text'({ send, orderAfter }) {
    const response = await send('GET', await orderAfter('pay'));
    return { response, seen: response.body.total, wrong: '40.00', right: 40 };
  },
  async 'empty-page-count'({ send }) {
    const response = await send('GET', '/stores?page=9');
    return { response, seen: response.headers.get('x-total-count'), wrong: null, right: '2' };
  },
  async 'return-days-unchecked'({ send }) {
    const response = await send('POST', '/stores', { name: 'Patient', returnDays: 366 });
    const seen = [response.status, (await send('GET', '/stores/3')).body.returnDays];
    return { response, seen, wrong: [201, 366], right: [400, undefined] };
  },
  async 'anonymous-review-lost'({ send, product }) {
    const reviews = `${await product()}/reviews`;
    const response = await send('POST', reviews, { rating: 4, anonymous: true });
    const seen = [response.status, (await send('GET', `${reviews}/${response.body.id}`)).status];
    return { response, seen, wrong: [201, 404], right: [201, 200] };
  },
  async 'stale-product-cache'({ send, product }) {
    const path = await product();
    await send('PATCH', path, { price: 5 });
    const response = await send('DELETE', path);
    return {
      response,
      seen: [response.status, (await send('GET', path)).status],
      wrong: [204, 200],
      right: [204, 404],
    };
  },
  async 'description-not-saved'({ send, create }) {
    const path = await create('/stores', { name: 'Teas', description: 'Old' });
    const response = await send('PUT', path, { name: 'Teas', description: 'New' });
    const seen = [response.body.description, (await send('GET', path)).body.description];
    return { response, seen, wrong: ['New', 'Old'], right: ['New', 'New'] };
  },
  async 'edit-not-rolled-back'({ send, product }) {
    const path = await product();
    const response = await send('PATCH', path, { name: 'Urn', salePrice: 25 });
    const seen = [response.status, (await send('GET', path)).body.name];
    return { response, seen, wrong: [422, 'Urn'], right: [422, 'Kettle'] };
  },
};

test.each(plantedFaults)('$name shows, labelled, and only in the faulty version', async ({ name }) => {
  const faulty = await sequences[name](await openShop());
  expect([faulty.seen, faulty.response.fault]).toEqual([faulty.wrong, name]);
  const correct = await sequences[name](await openShop({ correct: true }));
  expect([correct.seen, correct.response.fault]).toEqual([correct.right, null]);
});

test('each fault names an operation of the document', async () => {
  const { paths } = await (await fetch((await openShop()).shop.schemaUrl)).json();
  for (const { operation } of plantedFaults) {
    const [method, path] = operation.split(' ');
    expect(paths[path]).toHaveProperty(method.toLowerCase());
  }
});

test('a talkative error carries its cause, the input, a request id and a time', async () => {
  const { response } = await sequences['emoji-in-name'](await openShop());
  expect(response.body).toEqual({
    error: 'Internal Server Error',
    message: "Incorrect string value 'Tea 🍵' for column 'name'",
    requestId: 'req-00000003',
    timestamp: expect.stringMatching(/^\d{4}-.+Z$/),
  });
});

test('two mute errors look the same, and only the log tells them apart', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shop-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const logFile = join(folder, 'shop.log');
  const client = await openShop({ logFile });
  const first = await sequences['null-note'](client);
  const second = await sequences['express-gift-wrap'](client);
  expect(first.response.body).toEqual(second.response.body);
  expect(readFileSync(logFile, 'utf8')).toMatch(
    /POST \/api\/v1\/orders\nTypeError: Cannot read.+\n +at [^]+\nError: No packaging.+\n +at /,
  );
});
