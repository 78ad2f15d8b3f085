import { refusals, refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { INT32, list, NUMBER, named, object, STRING, text } from '../../router/schema.ts';
import { findOpenStore, findOwnProduct, findProductRow, requireOwner } from '../access.ts';
import { LOCATION, PRODUCT_TEMPLATE, productAddress } from '../addresses.ts';
import type { Database, Product } from '../database.ts';
import { plainText, problemDetails } from '../rule-styles.ts';
import { tidyName, roundToCents } from '../tidy.ts';

type Editable = Pick<Product, 'name' | 'price' | 'tags'>;

const CATEGORIES = ['books', 'games', 'garden', 'kitchen'];
const MAX_PRICE = 100_000;
const MAX_PRODUCTS_IN_STORE = 2_000;

const NAME = text(1, 80);
const PRICE = { ...NUMBER, minimum: 0.01, maximum: MAX_PRICE, example: 9.99 };
export const TAGS = { ...list(text(1, 20)), maxItems: 5 };
const COUNTERS = { views: INT32, reviewCount: INT32, attachmentCount: INT32 };
export const PRODUCT = named(
  'Product',
  object(
    { id: INT32, storeId: INT32, name: STRING, category: STRING, price: NUMBER, tags: list(STRING), ...COUNTERS },
    { salePrice: NUMBER },
  ),
);

export function productView({ deleted: _deleted, cached: _cached, ...product }: Product): object {
  return product;
}

function tidy({ name, price, tags }: Editable): Editable {
  return { name: tidyName(name), price: roundToCents(price), tags };
}

function checkColumns({ name, price }: Editable, call: Call): void {
  if (price >= MAX_PRICE && call.planted('price-overflow')) {
    throw new RangeError(`Out of range value ${price} for column 'price' of product '${name}'`);
  }
  if (/[\u{10000}-\u{10FFFF}]/u.test(name) && call.planted('emoji-in-name')) {
    throw new Error(`Incorrect string value '${name}' for column 'name'`);
  }
}

export function productRoutes(db: Database): Route[] {
  return [
    {
      operation: 'POST /stores/{storeId}/products',
      operationId: 'createProduct',
      summary: 'Add a product to a store',
      body: { schema: named('NewProduct', object({ name: NAME, category: STRING, price: PRICE }, { tags: TAGS })) },
      responses: {
        201: { description: 'The new product', schema: PRODUCT, headers: LOCATION },
        ...refusals(403, 409),
        ...plainText.responses,
      },
      handle(call: Call<Omit<Editable, 'tags'> & { category: string; tags?: string[] }>) {
        const store = findOpenStore(db, call);
        requireOwner(db, call, store);
        const category = call.body.category.toLowerCase();
        if (!CATEGORIES.includes(category)) plainText.refuse('category', `Allowed values: ${CATEGORIES.join(', ')}`);
        if (store.products.size >= MAX_PRODUCTS_IN_STORE) refuse(409, 'The store has no room for more products');
        const fields = tidy({ tags: [], ...call.body });
        checkColumns(fields, call);
        const product = db.addProduct(store, { ...fields, category });
        return { status: 201, body: productView(product), headers: { location: productAddress(product) } };
      },
    },
    {
      operation: `GET ${PRODUCT_TEMPLATE}`,
      operationId: 'getProduct',
      summary: 'Read a product, which counts as a view',
      public: true,
      responses: { 200: { description: 'The product', schema: PRODUCT } },
      handle(call) {
        const product = findProductRow(db, call);
        if (product.deleted && !product.cached) refuse(404, 'Product not found');
        product.views++;
        return { status: 200, body: productView(product) };
      },
    },
    {
      operation: `PATCH ${PRODUCT_TEMPLATE}`,
      operationId: 'updateProduct',
      summary: 'Change some fields of a product',
      body: { schema: named('ProductChange', object({}, { name: NAME, price: PRICE, salePrice: PRICE, tags: TAGS })) },
      responses: {
        200: { description: 'The product', schema: PRODUCT },
        ...refusals(403),
        ...problemDetails.responses,
      },
      handle(call: Call<Partial<Editable> & { salePrice?: number }>) {
        const product = findOwnProduct(db, call);
        const fields = tidy({ ...product, ...call.body });
        const { salePrice } = call.body;
        if (salePrice !== undefined && roundToCents(salePrice) >= fields.price) {
          const edited = JSON.stringify(fields) !== JSON.stringify(tidy(product));
          if (edited && call.planted('edit-not-rolled-back')) Object.assign(product, fields);
          problemDetails.refuse('salePrice', 'must be less than price');
        }
        Object.assign(product, fields, { cached: true });
        if (salePrice !== undefined) product.salePrice = roundToCents(salePrice);
        return { status: 200, body: productView(product) };
      },
    },
    {
      operation: `DELETE ${PRODUCT_TEMPLATE}`,
      operationId: 'deleteProduct',
      summary: 'Delete a product',
      responses: { 204: { description: 'Deleted' }, ...refusals(403) },
      handle(call) {
        const product = findOwnProduct(db, call);
        findOpenStore(db, call).products.delete(product);
        product.deleted = true;
        product.cached &&= call.planted('stale-product-cache');
        return { status: 204 };
      },
    },
  ];
}
