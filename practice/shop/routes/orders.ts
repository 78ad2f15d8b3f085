import { refusals, refuse } from '../../router/refusal.ts';
import type { Answer, Call, Route } from '../../router/route.ts';
import { BOOLEAN, choice, INT32, list, NUMBER, named, object, type Schema, STRING, text } from '../../router/schema.ts';
import { currentUser, findOwnOrder } from '../access.ts';
import { LOCATION, orderAddress } from '../addresses.ts';
import { type Database, ORDER_STATUSES, type Order } from '../database.ts';

export const ORDER_ID: Schema = { type: 'integer', format: 'int64', minimum: 1 };
export const ADDRESS = named(
  'Address',
  object({ street: text(1, 80), city: text(1, 40), country: { ...STRING, pattern: '^[A-Z]{2}$' } }),
);

const SHIPPING = choice('standard', 'express');
const NOTE = { ...text(0, 200), nullable: true };
const NEW_ORDER = named(
  'NewOrder',
  object(
    {},
    {
      shipping: { ...SHIPPING, default: 'standard' },
      giftWrap: { ...BOOLEAN, default: false },
      giftMessage: text(1, 100),
      note: NOTE,
    },
  ),
);
const ORDER = named(
  'Order',
  object(
    {
      id: ORDER_ID,
      ownerId: INT32,
      status: choice(...ORDER_STATUSES),
      shipping: SHIPPING,
      giftWrap: BOOLEAN,
      items: list(named('OrderItem', object({ productId: INT32, quantity: INT32, unitPrice: NUMBER }))),
      total: NUMBER,
    },
    {
      giftMessage: STRING,
      note: NOTE,
      address: ADDRESS,
      deliveryDate: STRING,
      carrier: STRING,
      trackingNumber: STRING,
      refunded: NUMBER,
    },
  ),
);
const THE_ORDER = { description: 'The order', schema: ORDER };

/** What each step of the flow answers. */
export const STEP_RESPONSES: Record<number, Answer> = { 200: THE_ORDER, ...refusals(403, 409) };

export function findOrderAt(status: Order['status'], db: Database, call: Call): Order {
  const order = findOwnOrder(db, call);
  return order.status === status ? order : refuse(409, `The order is in status ${order.status}, not ${status}`);
}

export function orderRoutes(db: Database): Route[] {
  return [
    {
      operation: 'POST /orders',
      operationId: 'createOrder',
      summary: 'Start an empty order',
      body: { schema: NEW_ORDER },
      mute: true,
      responses: { 201: { description: 'The new order', schema: ORDER, headers: LOCATION }, ...refusals(422) },
      handle(call: Call<Pick<Order, 'shipping' | 'giftWrap' | 'giftMessage' | 'note'>>) {
        const { shipping, giftWrap, giftMessage, note } = call.body;
        if (giftMessage !== undefined && !giftWrap) refuse(422, 'giftMessage requires giftWrap to be true');
        if (note === null && call.planted('null-note')) {
          throw new TypeError("Cannot read properties of null (reading 'trim')");
        }
        if (shipping === 'express' && giftWrap && call.planted('express-gift-wrap')) {
          throw new Error('No packaging is configured for express/gift');
        }
        const ownerId = currentUser(db, call).id;
        const order = db.addOrder({ ownerId, shipping, giftWrap, giftMessage, note: note && note.trim() });
        return { status: 201, body: order, headers: { location: orderAddress(order) } };
      },
    },
    {
      operation: 'GET /orders/{orderId}',
      operationId: 'getOrder',
      summary: 'Read an order',
      responses: { 200: THE_ORDER, ...refusals(403) },
      handle(call) {
        const order = findOwnOrder(db, call);
        const inLedger = ['paid', 'shipped', 'refunded'].includes(order.status);
        const total = inLedger && call.planted('paid-total-as-text') ? order.total.toFixed(2) : order.total;
        return { status: 200, body: { ...order, total } };
      },
    },
    {
      operation: 'DELETE /orders/{orderId}',
      operationId: 'deleteOrder',
      summary: 'Delete an order. It is kept for the books, with the status deleted.',
      responses: { 204: { description: 'Deleted' }, ...refusals(403) },
      handle(call) {
        findOwnOrder(db, call).status = 'deleted';
        return { status: 204 };
      },
    },
  ];
}
