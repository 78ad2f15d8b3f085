import { refusals } from '../../router/refusal.ts';
import type { Route } from '../../router/route.ts';
import { currentUser, findStore, requireOwner } from '../access.ts';
import type { Database, Store } from '../database.ts';

const REQUESTS_UNTIL_REMOVAL = 20;
const ACCEPTED = { description: 'Accepted. A store shows as closing until it has been removed.' };

export function removeClosedStores(db: Database, serial: number): void {
  for (const [store, due] of db.closing) {
    if (due > serial) return;
    db.closing.delete(store);
    db.stores.remove(store.id);
  }
}

function close(db: Database, store: Store, serial: number): void {
  if (store.status === 'closing') return;
  store.status = 'closing';
  db.storesByName.delete(store.name.toLowerCase());
  db.closing.set(store, serial + REQUESTS_UNTIL_REMOVAL);
}

export function storeClosingRoutes(db: Database): Route[] {
  return [
    {
      operation: 'DELETE /stores/{storeId}',
      operationId: 'deleteStore',
      summary: 'Delete a store and its products, in the background',
      responses: { 202: ACCEPTED, ...refusals(403) },
      handle(call) {
        const store = findStore(db, call);
        requireOwner(db, call, store);
        close(db, store, call.serial);
        return { status: 202 };
      },
    },
    {
      operation: 'DELETE /stores',
      operationId: 'deleteAllStores',
      summary: 'Delete every store that you own, in the background',
      responses: { 202: ACCEPTED },
      handle(call) {
        const { id } = currentUser(db, call);
        for (const store of db.stores.rows()) if (store.ownerId === id) close(db, store, call.serial);
        return { status: 202 };
      },
    },
  ];
}
