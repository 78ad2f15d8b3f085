import { UsageError } from '../../api/usage-error.ts';
import type { Header } from '../exchange.ts';
import { FRAMING_HEADERS } from '../framing-headers.ts';

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VALUE = /^[\t -~]*$/;

/** Reads `Name: value`. No message repeats more than a legal name, since the rest may be a secret. */
export function parseHeader(text: string): Header {
  const colon = text.indexOf(':');
  const name = text.slice(0, Math.max(colon, 0)).trim();
  const value = text.slice(colon + 1).trim();
  if (!HEADER_NAME.test(name)) throw new UsageError("--header takes 'Name: value', with a header's name first.");
  if (FRAMING_HEADERS.has(name.toLowerCase())) throw new UsageError(`--header cannot set ${name}: the client sets it.`);
  if (value === '') throw new UsageError(`--header ${name} has no value. Is a shell variable unset?`);
  if (!HEADER_VALUE.test(value)) throw new UsageError(`The value of --header ${name} must be printable ASCII.`);
  return [name, value];
}
