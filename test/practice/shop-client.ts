import { onTestFinished } from 'vitest';
import { shopAuth } from '../../practice/shop/auth.ts';
import { type ShopOptions, startShop } from '../../practice/shop/server.ts';
import { parseJson } from '../../src/api/json.ts';

export const ADDRESS = { street: '1 High Street', city: 'Leeds', country: 'GB' };
export const PRODUCT = { name: 'Kettle', category: 'kitchen', price: 20 };
export const xml = (text) => new Blob([text], { type: 'application/xml' });

export function upload(bytes) {
  const form = new FormData();
  form.append('file', new Blob([bytes]), 'manual.pdf');
  return form;
}

/** Starts a shop for the length of a test, and signs in as the auth document says. */
export async function openShop(options: ShopOptions = {}) {
  const shop = await startShop(options);
  onTestFinished(() => shop.close());
  const { endpoint, verb, contentType, payloadRaw, token } = shopAuth.auth[0].loginEndpointAuth;
  const init = { method: verb, headers: { 'content-type': contentType }, body: payloadRaw };
  const login = await (await fetch(shop.origin + endpoint, init)).json();
  const authorization = token.sendTemplate.replace('{token}', login[token.extractSelector.slice(1)]);
  let stores = 0;

  async function send(method, path, body?, as = authorization) {
    const isJson = body?.constructor === Object;
    const response = await fetch(`${shop.origin}/api/v1${path}`, {
      method,
      headers: { [token.sendName]: as, ...(isJson && { 'content-type': 'application/json' }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    const text = await response.text().catch(() => undefined);
    return {
      status: response.status,
      headers: response.headers,
      fault: response.headers.get('x-planted-fault'),
      dropped: text === undefined,
      body: text && response.headers.get('content-type').includes('json') ? parseJson(text) : text,
    };
  }

  const create = async (path, body) => `${path}/${(await send('POST', path, body)).body.id}`;
  const store = () => create('/stores', { name: `Store ${++stores}` });
  const product = async () => create(`${await store()}/products`, PRODUCT);

  /** An order that has been through the flow up to and including the named step. */
  async function orderAfter(lastStep) {
    const order = await create('/orders', {});
    const productId = Number((await product()).split('/').at(-1));
    const steps = {
      items: { productId, quantity: 2 },
      checkout: { address: ADDRESS, deliveryDate: '24/12/2030' },
      pay: new URLSearchParams({ cardToken: 'tok_12345678' }),
      ship: xml(
        '<?xml version="1.0"?>\n<shipment>\n <carrier>post</carrier><trackingNumber>001234</trackingNumber></shipment>',
      ),
      refund: { reason: 'late' },
    };
    for (const [step, body] of Object.entries(steps)) {
      const { status } = await send('POST', `${order}/${step}`, body);
      if (status !== 200) throw new Error(`The step ${step} answered ${status}`);
      if (step === lastStep) break;
    }
    return order;
  }

  return { shop, authorization, send, create, store, product, orderAfter };
}
