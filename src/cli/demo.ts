import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shopAuth } from '../../practice/shop/auth.ts';
import { startShop } from '../../practice/shop/server.ts';
import { fuzzCommand } from './fuzz.ts';

const DEMO_TIME = 10_000;

/** Finding the planted faults is the point of the demo, so they do not fail it. */
export async function demoCommand({ outputFolder }: { outputFolder?: string }): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), 'apispar-demo-'));
  const shop = await startShop();
  try {
    const auth = join(folder, 'auth.json');
    await writeFile(auth, JSON.stringify(shopAuth));
    console.error('This practice API has planted faults. It stops when the demo ends.');
    await fuzzCommand({ schema: shop.schemaUrl, auth, maxTime: DEMO_TIME, outputFolder });
    console.log('\nTo test your own API, run: apispar fuzz SCHEMA --base URL');
    return 0;
  } finally {
    await shop.close();
    await rm(folder, { recursive: true });
  }
}
