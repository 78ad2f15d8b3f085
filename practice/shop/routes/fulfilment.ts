import { XML_TYPE } from '../../router/body.ts';
import type { Call, Route } from '../../router/route.ts';
import { BOOLEAN, choice, NUMBER, named, object, text } from '../../router/schema.ts';
import type { Database } from '../database.ts';
import { fieldMap, problemDetails } from '../rule-styles.ts';
import { roundToCents } from '../tidy.ts';
import { findOrderAt, STEP_RESPONSES } from './orders.ts';

const SHIPMENT = named('Shipment', {
  ...object({ carrier: choice('post', 'courier', 'freight') }, { trackingNumber: text(6, 30) }),
  xml: { name: 'shipment' },
});
const REFUND = named(
  'Refund',
  object(
    { reason: choice('damaged', 'late', 'unwanted') },
    { amount: { ...NUMBER, minimum: 0.01, description: 'The whole total unless stated' }, asStoreCredit: BOOLEAN },
  ),
);

export function fulfilmentRoutes(db: Database): Route[] {
  return [
    {
      operation: 'POST /orders/{orderId}/ship',
      operationId: 'shipOrder',
      summary: 'Record the shipment of a paid order',
      body: { mediaType: XML_TYPE, schema: SHIPMENT },
      responses: { ...STEP_RESPONSES, ...fieldMap.responses },
      handle(call: Call<{ carrier: string; trackingNumber?: string }>) {
        const order = findOrderAt('paid', db, call);
        const { carrier, trackingNumber } = call.body;
        if (trackingNumber === undefined) fieldMap.refuse('trackingNumber', 'This field is required.');
        // The parser's strings are slices, each of which would keep the whole body alive.
        Object.assign(order, structuredClone({ carrier, trackingNumber }));
        order.status = 'shipped';
        return { status: 200, body: order };
      },
    },
    {
      operation: 'POST /orders/{orderId}/refund',
      operationId: 'refundOrder',
      summary: 'Refund a shipped order',
      body: { schema: REFUND },
      responses: { ...STEP_RESPONSES, ...problemDetails.responses },
      handle(call: Call<{ amount?: number; asStoreCredit?: boolean }>) {
        const order = findOrderAt('shipped', db, call);
        const { amount = order.total, asStoreCredit } = call.body;
        if (amount > order.total) problemDetails.refuse('amount', `must not exceed ${order.total}`);
        if (asStoreCredit && call.planted('store-credit-refund')) {
          throw new TypeError("Cannot read properties of undefined (reading 'balance')");
        }
        order.refunded = roundToCents(amount);
        order.status = 'refunded';
        return { status: 200, body: order };
      },
    },
  ];
}
