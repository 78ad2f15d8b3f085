import type { Endpoint } from '../../api/endpoints.ts';
import type { Resource } from '../../api/resources.ts';
import { isAboutOwnAccount } from '../../api/roles.ts';
import { nounsOf } from '../../api/words.ts';
import type { User } from '../../http/auth/user.ts';
import { isSecretName } from '../../http/secrets.ts';

const SIGNING_OUT = /log[-_]?out|sign[-_]?out|revoke|rotate|regenerate/i;
const CREDENTIAL = /^(user|account|token|session|credential|apikey|auth|me|self|profile)$/;
const LOGIN_NAME = /^(username|login|email)$/;

/** Whether changing one of these that was there before might change the run's own account or credentials. */
export function mayBeOwnCredential({ nouns }: Resource): boolean {
  return nouns.some((noun) => CREDENTIAL.test(noun)) || CREDENTIAL.test(nouns.join(''));
}

/** Whether the operation, whatever its input, may end the user's access for good. */
export function locksOut({ role, route }: Endpoint, user: User): boolean {
  if (!user.hasCredentials || route.stops.length > 0) return false;
  const noun = route.nouns.at(-1) ?? '';
  const endsSession = SIGNING_OUT.test(route.shape) || (role === 'delete' && /^(token|session|auth)$/.test(noun));
  if (endsSession) return !user.canRenew;
  if (role === 'read') return false;
  return route.nouns.some(isSecretName)
    ? /passw|2fa|otp/i.test(route.shape)
    : role === 'delete' && CREDENTIAL.test(noun);
}

/** Whether setting this input, on no resource in particular, may change how the user signs in. */
export function changesSignIn({ role, route }: Endpoint, inputName: string): boolean {
  if (/passw/i.test(inputName)) return true;
  return role === 'update' && isAboutOwnAccount(route) && LOGIN_NAME.test(nounsOf(inputName).join(''));
}
