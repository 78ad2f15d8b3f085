import { refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { BOOLEAN, INT32, named, object, text } from '../../router/schema.ts';
import { currentUser, findProduct, findProductRow } from '../access.ts';
import { LOCATION, PRODUCT_TEMPLATE, productAddress } from '../addresses.ts';
import type { Database, Review } from '../database.ts';

const RATING = { ...INT32, minimum: 1, maximum: 5 };
const COMMENT = text(0, 300);
const NEW_REVIEW = named(
  'NewReview',
  object({ rating: RATING }, { comment: COMMENT, anonymous: { ...BOOLEAN, default: false } }),
);
const REVIEW = named(
  'Review',
  object({ id: INT32, productId: INT32, rating: RATING, anonymous: BOOLEAN }, { authorId: INT32, comment: COMMENT }),
);

export function reviewRoutes(db: Database): Route[] {
  return [
    {
      operation: `POST ${PRODUCT_TEMPLATE}/reviews`,
      operationId: 'createReview',
      summary: 'Review a product',
      body: { schema: NEW_REVIEW },
      responses: { 201: { description: 'The new review', schema: REVIEW, headers: LOCATION } },
      handle(call: Call<Pick<Review, 'rating' | 'comment' | 'anonymous'>>) {
        if (findProductRow(db, call).deleted && call.planted('review-of-deleted-product')) {
          throw new Error('insert on table "reviews" violates foreign key constraint "reviews_product_id_fkey"');
        }
        const product = findProduct(db, call);
        const { rating, comment, anonymous } = call.body;
        const id = db.reviews.nextSerial();
        const authorId = anonymous ? undefined : currentUser(db, call).id;
        const review = { id, productId: product.id, authorId, rating, comment: comment?.trim(), anonymous };
        if (!(anonymous && call.planted('anonymous-review-lost'))) db.reviews.add(review);
        product.reviewCount++;
        return { status: 201, body: review, headers: { location: `${productAddress(product)}/reviews/${id}` } };
      },
    },
    {
      operation: `GET ${PRODUCT_TEMPLATE}/reviews/{reviewId}`,
      operationId: 'getReview',
      summary: 'Read a review',
      public: true,
      responses: { 200: { description: 'The review', schema: REVIEW } },
      handle(call) {
        const review = db.reviews.get(call.path.reviewId);
        if (review?.productId !== findProduct(db, call).id) refuse(404, 'Review not found');
        return { status: 200, body: review };
      },
    },
  ];
}
