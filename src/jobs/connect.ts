import { randomInt } from 'node:crypto';
import { UsageError } from '../api/usage-error.ts';
import { parseHeader } from '../http/auth/header-flag.ts';
import { createUsers, type User } from '../http/auth/user.ts';
import { isPublicHost } from '../http/base-url.ts';
import { Budget } from '../http/budget.ts';
import { Gateway } from '../http/gateway.ts';
import { Secrets } from '../http/secrets.ts';
import { type ConnectionOptions, DEFAULTS } from './settings.ts';

export interface Connection {
  readonly gateway: Gateway;
  readonly users: readonly User[];
  /** Set when the rate is limited only because the host is public. */
  readonly defaultRate: number | undefined;
}

export interface Terms {
  readonly budget?: Budget;
  readonly secrets?: Secrets;
  readonly concurrency?: number;
  readonly nonce?: number;
  readonly onNotice?: (message: string) => void;
}

export function randomSeed(): number {
  return randomInt(2 ** 31);
}

export function credentialsNeeded(): UsageError {
  return new UsageError('The run used credentials, which are never saved. Give them again with --header or --auth.');
}

/** Opens the way to the API and signs every user in. The caller closes the gateway. */
export async function connect(base: URL, options: ConnectionOptions, terms: Terms = {}): Promise<Connection> {
  const { budget = new Budget({}), secrets = new Secrets(), nonce = randomSeed(), concurrency } = terms;
  const headers = (options.headers ?? []).map((header) => parseHeader(header));
  const configs =
    options.auth === undefined ? [] : await (await import('../http/auth/auth-file.ts')).readAuthFile(options.auth);
  const defaultRate =
    options.ratePerMinute === undefined && (await isPublicHost(base.origin)) ? DEFAULTS.publicRatePerMinute : undefined;
  const gateway = new Gateway({
    origin: base.origin,
    budget,
    concurrency,
    timeout: options.requestTimeout ?? DEFAULTS.requestTimeout,
    ratePerMinute: options.ratePerMinute ?? defaultRate,
    tls: options,
    onNotice: terms.onNotice,
  });
  const users = createUsers(configs, headers, {
    base,
    nonce,
    async send(origin, request) {
      const exchange = await gateway.sendUnsigned(origin, request);
      if (exchange.response) secrets.addHandedOut(exchange.response, false, '');
      return exchange;
    },
    onSecret: (secret) => secrets.add(secret),
  });
  try {
    await gateway.signIn(users);
  } catch (error) {
    await gateway.close();
    throw error;
  }
  return { gateway, users, defaultRate };
}
