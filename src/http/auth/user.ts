import { FreshValues } from '../../values/fresh-values.ts';
import type { Header, WireRequest, WireResponse } from '../exchange.ts';
import type { AuthContext } from './call-endpoint.ts';
import { ConfiguredUser } from './configured-user.ts';
import { type CredentialReference, DEFAULT_USER } from './credential-reference.ts';
import { placeholderFiller } from './placeholders.ts';
import type { UserConfig } from './user-config.ts';

export type { AuthContext, CredentialReference };

export interface User {
  readonly name: string;
  readonly hasCredentials: boolean;
  /** Whether signing in again gives new credentials. */
  readonly canRenew: boolean;
  readonly references: readonly CredentialReference[];
  /** Creates the user if need be, and logs in. Calls that overlap share one login. */
  signIn(): Promise<void>;
  readonly expiresSoon: boolean;
  /** Counts the sign-ins, to tell whether a refused request had the latest credentials. */
  readonly generation: number;
  sign(request: WireRequest): WireRequest;
  /** Takes up session cookies that the API rotates. */
  observe(response: WireResponse): void;
}

/** `headers` apply to every user. With no configs, there is one user, named `default`. */
export function createUsers(configs: readonly UserConfig[], headers: readonly Header[], context: AuthContext): User[] {
  // Not the run's own nonce, or a scenario's first fresh name would be that of a user.
  const fresh = new FreshValues(~context.nonce);
  return (configs.length > 0 ? configs : [{ name: DEFAULT_USER }]).map((config: UserConfig) => {
    const fill = placeholderFiller(config.createUsers?.generators ?? [], fresh);
    return new ConfiguredUser(config, headers, fill, context);
  });
}
