import { Table } from '../router/table.ts';

export interface User {
  id: number;
  email: string;
  password: string;
  name: string;
  role: 'admin' | 'customer';
}

export interface Session {
  /** The bearer token. */
  id: string;
  userId: number;
  /** The password that opened the session: a new one ends it. */
  password: string;
  expiresAt: number;
}

export interface Store {
  id: number;
  ownerId: number;
  name: string;
  description?: string;
  contactEmail?: string;
  returnDays: number;
  revision: number;
  status: 'open' | 'closing';
  products: Set<Product>;
}

export interface Product {
  id: number;
  storeId: number;
  name: string;
  category: string;
  price: number;
  salePrice?: number;
  tags: string[];
  views: number;
  reviewCount: number;
  attachmentCount: number;
  deleted?: boolean;
  cached?: boolean;
}

export interface Review {
  id: number;
  productId: number;
  authorId?: number;
  rating: number;
  comment?: string;
  anonymous: boolean;
}

export interface Attachment {
  id: number;
  productId: number;
  bytes: Buffer;
}

export const ORDER_STATUSES = ['draft', 'placed', 'paid', 'shipped', 'refunded', 'deleted'] as const;

export interface Order {
  id: bigint;
  ownerId: number;
  status: (typeof ORDER_STATUSES)[number];
  shipping: string;
  giftWrap: boolean;
  giftMessage?: string;
  note?: string | null;
  items: { productId: number; quantity: number; unitPrice: number }[];
  total: number;
  address?: { street: string; city: string; country: string };
  deliveryDate?: string;
  carrier?: string;
  trackingNumber?: string;
  refunded?: number;
}

export class Database {
  readonly usersByEmail = new Map<string, number>();
  /** The open stores, by lower-case name. */
  readonly storesByName = new Map<string, Store>();
  /** The stores that await removal, oldest first, each with the number of the request at which it is due. */
  readonly closing = new Map<Store, number>();

  readonly users = new Table<User>((user) => this.usersByEmail.delete(user.email));
  readonly sessions = new Table<Session>();
  readonly stores = new Table<Store>((store) => {
    if (store.status === 'open') this.storesByName.delete(store.name.toLowerCase());
    for (const product of store.products) this.products.remove(product.id);
  });
  readonly products: Table<Product> = new Table((product) =>
    this.stores.get(product.storeId)?.products.delete(product),
  );
  readonly reviews = new Table<Review>();
  readonly attachments = new Table<Attachment>();
  readonly orders = new Table<Order>();

  addUser(fields: Omit<User, 'id'>): User {
    const user = this.users.add({ id: this.users.nextSerial(), ...fields });
    this.usersByEmail.set(user.email, user.id);
    return user;
  }

  addStore(fields: Omit<Store, 'id' | 'revision' | 'status' | 'products'>): Store {
    const id = this.stores.nextSerial();
    const store = this.stores.add({ id, ...fields, revision: 1, status: 'open', products: new Set() });
    this.storesByName.set(store.name.toLowerCase(), store);
    return store;
  }

  addProduct(store: Store, fields: Pick<Product, 'name' | 'category' | 'price' | 'tags'>): Product {
    const counters = { views: 0, reviewCount: 0, attachmentCount: 0 };
    const product = this.products.add({ id: this.products.nextSerial(), storeId: store.id, ...fields, ...counters });
    store.products.add(product);
    return product;
  }

  addOrder(fields: Omit<Order, 'id' | 'status' | 'items' | 'total'>): Order {
    // Laid out like a snowflake id. Every one is odd and past 2^53, so none survives a trip through a double.
    const id = 7_203_000_000_000_000_001n + (BigInt(this.orders.nextSerial()) << 12n);
    return this.orders.add({ id, status: 'draft', ...fields, items: [], total: 0 });
  }
}
