import { FORM_TYPE } from '../../router/body.ts';
import { refusals, refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { INT32, named, object, STRING, text } from '../../router/schema.ts';
import { isAvailable } from '../access.ts';
import type { Database, Order } from '../database.ts';
import { problemDetails, violationList } from '../rule-styles.ts';
import { roundToCents } from '../tidy.ts';
import { ADDRESS, findOrderAt, STEP_RESPONSES } from './orders.ts';

const MAX_QUANTITY = 20;
const MAX_ITEMS = 25;
const COUPON = { code: 'SPRING-TENTH', factor: 0.9 };

const NEW_ITEM = named('NewItem', object({ productId: { ...INT32, minimum: 1 }, quantity: { ...INT32, minimum: 1 } }));
const CHECKOUT = named('Checkout', object({ address: ADDRESS, deliveryDate: STRING }, { couponCode: text(1, 20) }));
const PAYMENT = named('Payment', object({}, { cardToken: text(8, 40), voucherCode: text(4, 20) }));

function isDayMonthYear(date: string): boolean {
  if (!/^\d\d\/\d\d\/\d{4}$/.test(date)) return false;
  const iso = date.split('/').reverse().join('-');
  // Date reads 31 February as a day in March.
  return new Date(iso).getUTCDate() === Number(date.slice(0, 2));
}

export function checkoutRoutes(db: Database): Route[] {
  return [
    {
      operation: 'POST /orders/{orderId}/items',
      operationId: 'addOrderItem',
      summary: 'Add a product to a draft order',
      body: { schema: NEW_ITEM },
      responses: { ...STEP_RESPONSES, ...problemDetails.responses },
      handle(call: Call<{ productId: number; quantity: number }>) {
        const order = findOrderAt('draft', db, call);
        const { productId, quantity } = call.body;
        if (quantity > MAX_QUANTITY) problemDetails.refuse('quantity', `must be less than or equal to ${MAX_QUANTITY}`);
        const product = db.products.get(productId);
        if (!isAvailable(db, product)) refuse(404, 'Product not found');
        if (order.items.length >= MAX_ITEMS) refuse(409, 'The order has no room for more items');
        const unitPrice = Math.min(product.price, product.salePrice ?? Infinity);
        order.items.push({ productId, quantity, unitPrice });
        order.total = roundToCents(order.total + quantity * unitPrice);
        return { status: 200, body: order };
      },
    },
    {
      operation: 'POST /orders/{orderId}/checkout',
      operationId: 'checkOutOrder',
      summary: 'Place a draft order that has items',
      body: { schema: CHECKOUT },
      responses: { ...STEP_RESPONSES, ...violationList.responses },
      handle(call: Call<Required<Pick<Order, 'address' | 'deliveryDate'>> & { couponCode?: string }>) {
        const order = findOrderAt('draft', db, call);
        const { address, deliveryDate, couponCode } = call.body;
        if (order.items.length === 0) refuse(409, 'The order has no items');
        if (!isDayMonthYear(deliveryDate))
          violationList.refuse('deliveryDate', 'must be a date in the format dd/MM/yyyy');
        if (couponCode !== undefined) {
          if (couponCode !== COUPON.code) refuse(400, 'invalid request');
          order.total = roundToCents(order.total * COUPON.factor);
        }
        order.address = { street: address.street, city: address.city, country: address.country };
        order.deliveryDate = deliveryDate;
        order.status = 'placed';
        return { status: 200, body: order };
      },
    },
    {
      operation: 'POST /orders/{orderId}/pay',
      operationId: 'payOrder',
      summary: 'Pay for a placed order',
      body: { mediaType: FORM_TYPE, schema: PAYMENT },
      responses: { ...STEP_RESPONSES, ...refusals(422) },
      handle(call: Call<{ cardToken?: string; voucherCode?: string }>) {
        const order = findOrderAt('placed', db, call);
        const { cardToken, voucherCode } = call.body;
        if (cardToken && voucherCode) refuse(422, 'Only one of cardToken and voucherCode may be given');
        if (!cardToken && !voucherCode) refuse(422, 'Either cardToken or voucherCode is required');
        order.status = 'paid';
        return { status: 200, body: order };
      },
    },
  ];
}
