import type { Api } from '../router/route.ts';
import { INT32 } from '../router/schema.ts';
import { type Served, type ServeOptions, serve } from '../router/serve.ts';
import { isAvailable } from './access.ts';
import { BASE_PATH, orderAddress, productAddress, storeAddress } from './addresses.ts';
import { Database } from './database.ts';
import { accountRoutes } from './routes/accounts.ts';
import { attachmentRoutes } from './routes/attachments.ts';
import { checkoutRoutes } from './routes/checkout.ts';
import { fulfilmentRoutes } from './routes/fulfilment.ts';
import { ORDER_ID, orderRoutes } from './routes/orders.ts';
import { productSearchRoute } from './routes/product-search.ts';
import { productRoutes } from './routes/products.ts';
import { reviewRoutes } from './routes/reviews.ts';
import { authenticate, sessionRoutes } from './routes/sessions.ts';
import { removeClosedStores, storeClosingRoutes } from './routes/store-closing.ts';
import { storeRoutes } from './routes/stores.ts';
import { seed, seededSnapshot } from './seed.ts';

export interface ShopOptions extends ServeOptions {
  /** In milliseconds; an hour unless stated. */
  tokenLifetime?: number;
}

export interface Shop extends Served {
  /** A snapshot of the seeded data, to compare before and after a run. */
  seeded(): unknown;
  /** The URLs of the live resources that clients made and could delete. */
  leftovers(): string[];
}

export async function startShop({ tokenLifetime = 3_600_000, ...options }: ShopOptions = {}): Promise<Shop> {
  const db = new Database();
  seed(db);
  const served = await serve(shopApi(db, tokenLifetime), options);
  return {
    ...served,
    seeded: () => seededSnapshot(db),
    leftovers: () => leftoverAddresses(db).map((address) => served.origin + address),
  };
}

function shopApi(db: Database, tokenLifetime: number): Api {
  const id = { ...INT32, minimum: 1 };
  return {
    title: 'Practice shop',
    basePath: BASE_PATH,
    pathParameters: { storeId: id, productId: id, reviewId: id, attachmentId: id, orderId: ORDER_ID },
    routes: [
      ...accountRoutes(db),
      ...sessionRoutes(db, tokenLifetime),
      ...storeRoutes(db),
      ...storeClosingRoutes(db),
      productSearchRoute(db),
      ...productRoutes(db),
      ...reviewRoutes(db),
      ...attachmentRoutes(db),
      ...orderRoutes(db),
      ...checkoutRoutes(db),
      ...fulfilmentRoutes(db),
    ],
    authenticate: (token) => authenticate(db, token),
    beforeRequest: (serial) => removeClosedStores(db, serial),
  };
}

function leftoverAddresses(db: Database): string[] {
  return [
    ...db.stores.created().flatMap((store) => (store.status === 'open' ? storeAddress(store.id) : [])),
    ...db.products.created().flatMap((product) => (isAvailable(db, product) ? productAddress(product) : [])),
    ...db.orders.created().flatMap((order) => (order.status === 'deleted' ? [] : orderAddress(order))),
  ];
}
