import type { Endpoint } from '../../api/endpoints.ts';
import type { Resource } from '../../api/resources.ts';
import { isAboutOwnAccount } from '../../api/roles.ts';
import { nounsOf } from '../../api/words.ts';
import type { User } from '../../http/auth/user.ts';

const SIGNING_OUT = /(log|sign)[-_]?(out|off)/i;
const ACCOUNT = /^(user|account|me|self|profile)$/;
const CREDENTIAL = /^(password|passwd|token|session|credential|apikey|key|secret|auth|mfa|fa|otp|totp)$/;
const LOGIN_NAME = /^(username|login|email)$/;
const ENDING = /^(deactivate|disable|close|suspend|lock|cancel|delete|remove|anonymize|revoke)$/;

/** Whether changing one of these that was there before might change the run's own account or credentials. */
export function mayBeOwnCredential({ nouns }: Resource): boolean {
  return nouns.some(
    (noun) => ACCOUNT.test(noun) || (CREDENTIAL.test(noun) && (noun !== 'key' || nouns.includes('api'))),
  );
}

/** Whether the operation, whatever its input, may end the user's access. */
export function locksOut({ role, route }: Endpoint, user: User): boolean {
  if (!user.hasCredentials || route.stops.length > 0) return false;
  // Even a user who can log in again shares one session among all the scenarios under way.
  if (SIGNING_OUT.test(route.shape)) return true;
  if (role === 'read' || role === 'create') return false;
  const words = nounsOf(route.shape);
  if (words.some((word) => CREDENTIAL.test(word))) return true;
  const last = words.at(-1) ?? '';
  const endsAccount = ENDING.test(last) || LOGIN_NAME.test(last) || (role === 'delete' && ACCOUNT.test(last));
  return endsAccount && words.some((word) => ACCOUNT.test(word));
}

/** Whether setting this input, on no resource in particular, may change how the user signs in. */
export function changesSignIn({ route }: Endpoint, pointer: string): boolean {
  return /passw/i.test(pointer) || (isAboutOwnAccount(route) && nounsOf(pointer).some((word) => LOGIN_NAME.test(word)));
}

/** A wrong password for a real name counts against that account. */
export function takesPassword({ operation: { parameters, body } }: Endpoint): boolean {
  const isPassword = (name: string): boolean => /passw/i.test(name);
  return (
    parameters.some(({ name }) => isPassword(name)) ||
    [...(body?.contents[0]?.schema.properties.keys() ?? [])].some(isPassword)
  );
}
