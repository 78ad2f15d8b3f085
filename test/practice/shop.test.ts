import { describe, expect, test } from 'vitest';
import { ADDRESS, openShop, PRODUCT, upload, xml } from './shop-client.ts';

describe.each([{ correct: false }, { correct: true }])('with %o', (options) => {
  test('an order goes through the flow, and no step can be skipped', async () => {
    const { send, orderAfter } = await openShop(options);
    const { body } = await send('GET', await orderAfter('refund'));
    expect(body).toMatchObject({ status: 'refunded', refunded: 40, trackingNumber: '001234' });
    expect(BigInt(Number(body.id))).not.toBe(body.id);
    expect((await send('POST', `${await orderAfter('pay')}/refund`, { reason: 'late' })).status).toBe(409);
  });

  test('rules that the schema leaves out show in refusals', async () => {
    const { send, store, orderAfter } = await openShop(options);
    const refusal = async (path, body) => JSON.stringify((await send('POST', path, body)).body);
    const draft = await orderAfter('items');
    const checkout = { address: ADDRESS, deliveryDate: '28/02/2031' };
    const both = new URLSearchParams({ cardToken: '12345678', voucherCode: 'FREE' });
    const untracked = xml('<shipment><carrier>post</carrier></shipment>');

    expect(await refusal(`${await store()}/products`, { ...PRODUCT, category: 'x' })).toContain('values: books, games');
    expect(await refusal('/orders', { giftMessage: 'Hi' })).toContain('giftMessage requires giftWrap');
    expect(await refusal(`${draft}/items`, { productId: 1, quantity: 21 })).toContain('less than or equal to 20');
    expect(await refusal(`${draft}/checkout`, { ...checkout, deliveryDate: '31/02/2031' })).toContain('dd/MM/yyyy');
    expect(await refusal(`${draft}/checkout`, { ...checkout, couponCode: 'x' })).toContain('"invalid request"');
    expect(await refusal(`${await orderAfter('checkout')}/pay`, both)).toContain('Only one of');
    expect(await refusal(`${await orderAfter('pay')}/ship`, untracked)).toBe(
      '{"trackingNumber":["This field is required."]}',
    );
  });

  test('stored values are tidied, and some belong to the server', async () => {
    const { send, create } = await openShop(options);
    const store = await create('/stores', { name: ' Teas ', contactEmail: 'Tea@Example.com', revision: 9 });
    expect((await send('GET', store)).body).toMatchObject({
      name: 'Teas',
      contactEmail: 'tea@example.com',
      revision: 1,
    });
    const product = await create(`${store}/products`, { ...PRODUCT, price: 1.239 });
    expect((await send('GET', product)).body).toMatchObject({ price: 1.24, views: 1 });
    expect((await send('GET', product)).body.views).toBe(2);
  });

  test('a deleted order still shows, and a deleted store lingers for a while', async () => {
    const { send, create, store } = await openShop(options);
    const [order, closing] = [await create('/orders', {}), await store()];
    expect([(await send('DELETE', order)).status, (await send('DELETE', closing)).status]).toEqual([204, 202]);
    expect((await send('GET', closing)).body.status).toBe('closing');
    for (let i = 0; i < 20; i++) expect((await send('GET', order)).body.status).toBe('deleted');
    expect((await send('GET', closing)).status).toBe(404);
  });
});

test('an upload can be downloaded', async () => {
  const { send, create, product } = await openShop();
  const attachment = await create(`${await product()}/attachments`, upload('Boil\r\nwater'));
  expect((await send('GET', attachment)).body).toBe('Boil\r\nwater');
});

test('lists are filtered and paged', async () => {
  const { send } = await openShop();
  const names = async (query) => (await send('GET', `/stores/1/products?${query}`)).body.data.map(({ name }) => name);
  expect(await names('tags=gift&tags=maps')).toEqual(['Pocket atlas']);
  expect(await names('tags=gift&pageSize=1&page=2')).toEqual(['Travel chess']);
});

test('a new user can sign in, but not change what others own', async () => {
  const { send } = await openShop();
  const login = { email: 'new@example.com', password: 'long enough' };
  await send('POST', '/users', { ...login, name: 'New' });
  const bearer = `Bearer ${(await send('POST', '/auth/login', login)).body.accessToken}`;
  expect((await send('GET', '/me', undefined, bearer)).body.name).toBe('New');
  expect((await send('DELETE', '/stores/1', undefined, bearer)).status).toBe(403);
});

test.each([
  ['logout', {}, ['POST', '/auth/logout']],
  ['a new password', {}, ['PUT', '/me/password', { newPassword: 'another one' }]],
  ['its lifetime', { tokenLifetime: 0 }, ['GET', '/stores']],
])('a token ends with %s', async (_, options, request) => {
  const { send } = await openShop(options);
  await send(...request);
  expect((await send('GET', '/me')).status).toBe(401);
});

test('leftovers are what clients made and have not deleted', async () => {
  const { shop, send, orderAfter } = await openShop();
  const before = shop.seeded();
  const order = await orderAfter('refund');
  await send('GET', '/stores/1/products/1');
  const made = ['/stores/3', '/stores/3/products/4', order];
  expect(shop.leftovers()).toEqual(made.map((path) => `${shop.origin}/api/v1${path}`));
  await send('DELETE', '/stores/3');
  await send('DELETE', order);
  expect(shop.leftovers()).toEqual([]);
  expect(shop.seeded()).toEqual(before);
});

test.each([
  ['DELETE', '/stores'],
  ['DELETE', '/stores/2/products/3'],
  ['PUT', '/stores/2', { name: 'Mine now' }],
  ['PATCH', '/me', { name: 'Other' }],
  ['POST', '/stores/1/products/1/reviews', { rating: 1 }],
])('%s %s shows in the snapshot of the seeded data', async (...request) => {
  const { shop, send } = await openShop();
  const before = shop.seeded();
  await send(...request);
  expect(shop.seeded()).not.toEqual(before);
});
