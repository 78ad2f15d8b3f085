import { parseArgs } from 'node:util';
import { messageOf, UsageError } from '../src/api/usage-error.ts';
import { startShop } from './shop/server.ts';

try {
  const {
    port = '0',
    correct,
    log,
  } = parseArgs({
    options: { port: { type: 'string' }, correct: { type: 'boolean' }, log: { type: 'string' } },
  }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new UsageError(`--port must be a number from 0 to 65535, not "${port}"`);
  }
  const shop = await startShop({ port: Number(port), correct, logFile: log });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void shop.close());
  console.log(shop.schemaUrl);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
