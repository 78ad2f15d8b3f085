import { errorBody, Refusal, refusals, refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { choice, EMAIL, INT32, named, object, type Schema, STRING, text } from '../../router/schema.ts';
import { currentUser, findStore, requireOwner } from '../access.ts';
import { LOCATION, storeAddress } from '../addresses.ts';
import type { Database, Store } from '../database.ts';
import { PAGING, type Paging, pageOf, pageSchema } from '../paging.ts';
import { tidyName } from '../tidy.ts';

type StoreInput = Pick<Store, 'name' | 'description' | 'contactEmail' | 'returnDays'>;

const NAME_TAKEN = 'A store with this name already exists';
const MAX_RETURN_DAYS = 365;
const REVISION = { ...INT32, description: 'Counts the edits. The server sets it, and ignores a value that is sent.' };
const STORE_INPUT = named('StoreInput', inputSchema({ maximum: MAX_RETURN_DAYS }));
const STORE = named(
  'Store',
  object(
    {
      id: INT32,
      ownerId: INT32,
      name: STRING,
      returnDays: INT32,
      revision: REVISION,
      status: choice('open', 'closing'),
    },
    { description: STRING, contactEmail: EMAIL },
  ),
);

function inputSchema(returnLimit: { maximum?: number }): Schema {
  const returnDays = { ...INT32, minimum: 0, ...returnLimit, default: 30 };
  return object(
    { name: text(3, 60) },
    { description: text(0, 300), contactEmail: EMAIL, returnDays, revision: REVISION },
  );
}

function tidy({ name, description, contactEmail, returnDays }: StoreInput): StoreInput {
  return { name: tidyName(name), description, contactEmail: contactEmail?.toLowerCase(), returnDays };
}

function view({ products: _products, ...store }: Store): object {
  return store;
}

export function storeRoutes(db: Database): Route[] {
  return [
    {
      operation: 'GET /stores',
      operationId: 'listStores',
      summary: 'List the stores, oldest first',
      public: true,
      query: PAGING,
      responses: {
        200: { description: 'A page of stores', schema: pageSchema(STORE), headers: { 'X-Total-Count': INT32 } },
      },
      handle(call: Call<unknown, Paging>) {
        const body = pageOf(db.stores.rows(), db.stores.size, call.query, view);
        if (body.data.length === 0 && call.planted('empty-page-count')) return { status: 200, body };
        return { status: 200, body, headers: { 'x-total-count': db.stores.size } };
      },
    },
    {
      operation: 'POST /stores',
      operationId: 'createStore',
      summary: 'Open a store',
      body: { schema: STORE_INPUT },
      laxBody: inputSchema({}),
      responses: { 201: { description: 'The new store', schema: STORE, headers: LOCATION }, ...refusals(409) },
      handle(call: Call<StoreInput>) {
        const fields = tidy(call.body);
        if (db.storesByName.has(fields.name.toLowerCase())) {
          if (!call.planted('duplicate-name-trace')) refuse(409, NAME_TAKEN);
          const { stack } = new Error('duplicate key value violates unique constraint "stores_name_key"');
          throw new Refusal({ status: 409, body: { ...errorBody(409, NAME_TAKEN), stack } });
        }
        if (fields.returnDays > MAX_RETURN_DAYS) call.planted('return-days-unchecked');
        const store = db.addStore({ ownerId: currentUser(db, call).id, ...fields });
        return { status: 201, body: view(store), headers: { location: storeAddress(store.id) } };
      },
    },
    {
      operation: 'GET /stores/{storeId}',
      operationId: 'getStore',
      summary: 'Read a store',
      public: true,
      responses: { 200: { description: 'The store', schema: STORE } },
      handle: (call) => ({ status: 200, body: view(findStore(db, call)) }),
    },
    {
      operation: 'PUT /stores/{storeId}',
      operationId: 'replaceStore',
      summary: 'Replace the details of a store',
      body: { schema: STORE_INPUT },
      responses: { 200: { description: 'The store', schema: STORE }, ...refusals(403, 409) },
      handle(call: Call<StoreInput>) {
        const store = findStore(db, call);
        requireOwner(db, call, store);
        if (store.status === 'closing') refuse(409, 'The store is closing');
        const fields = tidy(call.body);
        if ((db.storesByName.get(fields.name.toLowerCase()) ?? store) !== store) refuse(409, NAME_TAKEN);

        const { name, description } = store;
        db.storesByName.delete(name.toLowerCase());
        db.storesByName.set(fields.name.toLowerCase(), store);
        const body = view(Object.assign(store, fields, { revision: store.revision + 1 }));
        const describedAnew = fields.description !== undefined && fields.description !== description;
        if (describedAnew && call.planted('description-not-saved')) store.description = description;
        return { status: 200, body };
      },
    },
  ];
}
