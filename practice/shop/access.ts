import { refuse } from '../router/refusal.ts';
import type { Call } from '../router/route.ts';
import type { Database, Order, Product, Store, User } from './database.ts';

export function currentUser(db: Database, { caller }: Call): User {
  return db.users.get(caller) ?? refuse(401, 'The account no longer exists');
}

export function requireOwner(db: Database, call: Call, { ownerId }: { ownerId: number }): void {
  const user = currentUser(db, call);
  if (user.id !== ownerId && user.role !== 'admin') refuse(403, 'Only the owner may do this');
}

export function findStore(db: Database, { path }: Call): Store {
  return db.stores.get(path.storeId) ?? refuse(404, 'Store not found');
}

export function findOpenStore(db: Database, call: Call): Store {
  const store = findStore(db, call);
  return store.status === 'open' ? store : refuse(404, 'Store not found');
}

/** Finds a deleted product too: its row is kept for the orders that name it. */
export function findProductRow(db: Database, call: Call): Product {
  const store = findOpenStore(db, call);
  const product = db.products.get(call.path.productId);
  return product?.storeId === store.id ? product : refuse(404, 'Product not found');
}

export function findProduct(db: Database, call: Call): Product {
  const product = findProductRow(db, call);
  return product.deleted ? refuse(404, 'Product not found') : product;
}

export function findOwnProduct(db: Database, call: Call): Product {
  const product = findProduct(db, call);
  requireOwner(db, call, findStore(db, call));
  return product;
}

export function isAvailable(db: Database, product: Product | undefined): product is Product {
  return product !== undefined && !product.deleted && db.stores.get(product.storeId)?.status === 'open';
}

export function findOwnOrder(db: Database, call: Call): Order {
  const order = db.orders.get(call.path.orderId) ?? refuse(404, 'Order not found');
  requireOwner(db, call, order);
  return order;
}
