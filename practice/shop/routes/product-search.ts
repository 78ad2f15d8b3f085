import type { Call, Route } from '../../router/route.ts';
import { choice, text } from '../../router/schema.ts';
import { findOpenStore } from '../access.ts';
import type { Database } from '../database.ts';
import { PAGING, type Paging, pageOf, pageSchema } from '../paging.ts';
import { PRODUCT, productView, TAGS } from './products.ts';

interface Search extends Paging {
  q?: string;
  tags?: string[];
  sort?: 'newest' | 'cheapest';
}

export function productSearchRoute(db: Database): Route {
  return {
    operation: 'GET /stores/{storeId}/products',
    operationId: 'listProducts',
    summary: 'Search the products of a store',
    public: true,
    query: {
      q: { ...text(1, 80), description: 'Part of the name' },
      tags: { ...TAGS, description: 'A product must have all of these' },
      sort: choice('newest', 'cheapest'),
      ...PAGING,
    },
    responses: { 200: { description: 'A page of products', schema: pageSchema(PRODUCT) } },
    handle(call: Call<unknown, Search>) {
      const { q = '', tags = [], sort } = call.query;
      const part = q.toLowerCase();
      const found = [...findOpenStore(db, call).products].filter(
        (product) => tags.every((tag) => product.tags.includes(tag)) && product.name.toLowerCase().includes(part),
      );
      if (sort === 'newest') found.reverse();
      if (sort === 'cheapest') found.sort((a, b) => a.price - b.price);
      const body = pageOf(found, found.length, call.query, productView);
      if (/['"\\\0]/.test(q) && call.planted('unescaped-search')) {
        return { status: 200, body, cutShortBy: new SyntaxError('unterminated quoted string in product search') };
      }
      return { status: 200, body };
    },
  };
}
