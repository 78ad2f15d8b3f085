import { STRING } from '../router/schema.ts';
import type { Order, Product, Store } from './database.ts';

export const BASE_PATH = '/api/v1';
export const PRODUCT_TEMPLATE = '/stores/{storeId}/products/{productId}';
export const LOCATION = { Location: STRING };

export function storeAddress(id: Store['id']): string {
  return `${BASE_PATH}/stores/${id}`;
}

export function productAddress({ id, storeId }: Product): string {
  return `${storeAddress(storeId)}/products/${id}`;
}

export function orderAddress({ id }: Order): string {
  return `${BASE_PATH}/orders/${id}`;
}
