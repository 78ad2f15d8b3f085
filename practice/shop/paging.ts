import { BOOLEAN, INT32, list, named, object, type Schema } from '../router/schema.ts';

export interface Paging {
  page: number;
  pageSize: number;
}

export const PAGING: Record<keyof Paging, Schema> = {
  page: { ...INT32, minimum: 1, default: 1 },
  pageSize: { ...INT32, minimum: 1, maximum: 50, default: 10 },
};

const PAGE_INFO = named('PageInfo', object({ page: INT32, pageSize: INT32, total: INT32, hasMore: BOOLEAN }));

export function pageSchema(item: Schema): Schema {
  return named(`${item.title}Page`, object({ data: list(item), meta: PAGE_INFO }));
}

export function pageOf<Row>(
  rows: Iterable<Row>,
  total: number,
  { page, pageSize }: Paging,
  view: (row: Row) => object,
): { data: object[]; meta: object } {
  const data: object[] = [];
  let skip = (page - 1) * pageSize;
  for (const row of skip < total ? rows : []) {
    if (skip-- <= 0 && data.push(view(row)) === pageSize) break;
  }
  return { data, meta: { page, pageSize, total, hasMore: page * pageSize < total } };
}
