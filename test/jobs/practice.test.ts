import { expect, onTestFinished, test } from 'vitest';
import { shopAuth } from '../../practice/shop/auth.ts';
import { plantedFaults } from '../../practice/shop/planted.ts';
import { startShop } from '../../practice/shop/server.ts';
import { replay } from '../../src/index.ts';
import { faultsOf, fuzzApp, missedOf, scratchFile, scratchFolder } from '../support/app.ts';

async function shopWith(options) {
  const shop = await startShop(options);
  onTestFinished(() => shop.close());
  return { ...shop, schema: shop.schemaUrl, auth: scratchFile('auth.json', shopAuth) };
}

test('finds each planted fault once, leaves the data as it was, and replays tell a fix from none', async () => {
  const [shop, fixed] = [await shopWith({}), await shopWith({ correct: true })];
  const seeded = shop.seeded();
  const folder = scratchFolder();
  const result = await fuzzApp(shop, { auth: shop.auth, maxRequests: 40_000, outputFolder: folder });

  const named = ({ check, operation }) => `${check} ${operation}`;
  expect(faultsOf(result).map(named).sort()).toEqual(plantedFaults.map(named).sort());
  expect(faultsOf(result).every(({ repeats }) => repeats)).toBe(true);
  expect(result.requests).toBeLessThanOrEqual(40_000);
  expect(shop.seeded()).toEqual(seeded);
  expect(shop.leftovers()).toEqual([]);

  const verdictsOn = async ({ origin }) => {
    const replayed = await replay({ folder, base: origin, auth: shop.auth });
    return new Set(replayed.filter(({ finding }) => finding.severity === 'fault').map(({ verdict }) => verdict));
  };
  expect(await verdictsOn(shop)).toEqual(new Set(['repeats']));
  expect(await verdictsOn(fixed)).toEqual(new Set(['gone']));
});

test('reaches the end of the business flow and finds nothing in the correct version, with scenarios side by side', async () => {
  const shop = await shopWith({ correct: true });
  const result = await fuzzApp(shop, { auth: shop.auth, maxRequests: 25_000, concurrency: 64, disposable: true });
  expect(faultsOf(result)).toEqual([]);
  expect(missedOf(result).filter((id) => /\/(stores|orders)/.test(id))).toEqual([]);
});
