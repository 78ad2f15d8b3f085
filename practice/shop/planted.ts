export interface PlantedFault {
  /** What the `x-planted-fault` header says. */
  name: string;
  check: string;
  /** The operation at fault; for a check on state, the write. */
  operation: string;
  description: string;
}

export const plantedFaults: readonly PlantedFault[] = [
  {
    name: 'price-overflow',
    check: 'server-error',
    operation: 'POST /stores/{storeId}/products',
    description: 'The highest price that the schema allows does not fit its column.',
  },
  {
    name: 'emoji-in-name',
    check: 'server-error',
    operation: 'POST /stores/{storeId}/products',
    description: 'A name with a character past U+FFFF does not fit the character set of its column.',
  },
  {
    name: 'null-note',
    check: 'server-error',
    operation: 'POST /orders',
    description: 'The note may be null, but is trimmed without a look. The body gives no cause.',
  },
  {
    name: 'express-gift-wrap',
    check: 'server-error',
    operation: 'POST /orders',
    description: 'Express shipping has no packaging for gift wrap. The body gives no cause.',
  },
  {
    name: 'store-credit-refund',
    check: 'server-error',
    operation: 'POST /orders/{orderId}/refund',
    description: 'A refund as store credit, at the end of the flow, finds no wallet to pay into.',
  },
  {
    name: 'review-of-deleted-product',
    check: 'server-error',
    operation: 'POST /stores/{storeId}/products/{productId}/reviews',
    description: 'A review of a deleted product breaks a foreign key.',
  },
  {
    name: 'empty-upload',
    check: 'server-error',
    operation: 'POST /stores/{storeId}/products/{productId}/attachments',
    description: 'Sniffing the type of an empty file reads past its end.',
  },
  {
    name: 'unescaped-search',
    check: 'dropped-connection',
    operation: 'GET /stores/{storeId}/products',
    description: 'A quote, backslash or NUL in q breaks the query after the response has begun.',
  },
  {
    name: 'duplicate-name-trace',
    check: 'stack-trace',
    operation: 'POST /stores',
    description: 'The 409 for a name that is taken holds the stack of the database error.',
  },
  {
    name: 'paid-total-as-text',
    check: 'response-body',
    operation: 'GET /orders/{orderId}',
    description: 'Once an order is paid, its total is a string.',
  },
  {
    name: 'empty-page-count',
    check: 'response-header',
    operation: 'GET /stores',
    description: 'An empty page lacks the required X-Total-Count header.',
  },
  {
    name: 'return-days-unchecked',
    check: 'invalid-input-stored',
    operation: 'POST /stores',
    description: 'A returnDays above its maximum is stored and returned.',
  },
  {
    name: 'anonymous-review-lost',
    check: 'created-not-readable',
    operation: 'POST /stores/{storeId}/products/{productId}/reviews',
    description: 'An anonymous review is answered with 201 and a Location, but never saved.',
  },
  {
    name: 'stale-product-cache',
    check: 'deleted-still-readable',
    operation: 'DELETE /stores/{storeId}/products/{productId}',
    description: 'A product that was edited stays in the cache, and is served after its deletion.',
  },
  {
    name: 'description-not-saved',
    check: 'update-lost',
    operation: 'PUT /stores/{storeId}',
    description: 'The answer shows the new description, but the old one is kept.',
  },
  {
    name: 'edit-not-rolled-back',
    check: 'refused-write-applied',
    operation: 'PATCH /stores/{storeId}/products/{productId}',
    description: 'When the sale price is refused, the other fields have already been saved.',
  },
];
