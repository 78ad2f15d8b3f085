import type { WireResponse } from '../http/exchange.ts';
import { errorText } from './error-text.ts';

const MAX_LENGTH = 2000;

/** The reason that an error body gives, one complaint to a line, as `field: complaint` where it names a field. */
export function errorMessage(response: WireResponse): string {
  const { message, trace } = errorText(response);
  return (message || trace).trim().slice(0, MAX_LENGTH);
}
