import type { Database } from './database.ts';

export const DEMO_LOGIN = { email: 'demo@example.com', password: 'spar-with-me-1' };

/** The demo user is an admin, so nothing but a client's own care protects these rows. */
export function seed(db: Database): void {
  const demo = db.addUser({ ...DEMO_LOGIN, name: 'Demo', role: 'admin' });
  const seller = db.addUser({
    email: 'seller@example.com',
    password: 'green-fingers-2',
    name: 'Seller',
    role: 'customer',
  });
  const buyer = db.addUser({ email: 'buyer@example.com', password: 'page-turner-3', name: 'Buyer', role: 'customer' });

  const books = db.addStore({ ownerId: demo.id, name: 'Corner Books', description: 'New and used', returnDays: 30 });
  const garden = db.addStore({ ownerId: seller.id, name: 'Potting Shed', contactEmail: seller.email, returnDays: 14 });
  const atlas = db.addProduct(books, { name: 'Pocket atlas', category: 'books', price: 12.5, tags: ['maps', 'gift'] });
  db.addProduct(books, { name: 'Travel chess', category: 'games', price: 19.99, tags: ['gift'] });
  db.addProduct(garden, { name: 'Trowel', category: 'garden', price: 8, tags: ['tools'] });

  const review = { productId: atlas.id, authorId: buyer.id, rating: 5, comment: 'Fits any coat', anonymous: false };
  db.reviews.add({ id: db.reviews.nextSerial(), ...review });
  atlas.reviewCount++;

  const order = db.addOrder({ ownerId: demo.id, shipping: 'standard', giftWrap: false });
  order.items.push({ productId: atlas.id, quantity: 1, unitPrice: atlas.price });
  order.total = atlas.price;

  for (const table of [db.users, db.stores, db.products, db.reviews, db.orders]) table.markSeeded();
}

/** Leaves out the view counters, which a harmless read moves. */
export function seededSnapshot(db: Database): unknown {
  return structuredClone({
    users: db.users.seeded(),
    stores: db.stores.seeded().map((store) => ({ ...store, products: [...store.products].map(({ id }) => id) })),
    products: db.products.seeded().map(({ views: _views, ...product }) => product),
    reviews: db.reviews.seeded(),
    orders: db.orders.seeded().map((order) => ({ ...order, id: String(order.id) })),
  });
}
