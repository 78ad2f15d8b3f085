import type { Exchange } from './exchange.ts';

/** `refused` is the API's answer to the input, `denied` to the user, and `failed` its own error or no answer. */
export type Outcome = 'success' | 'refused' | 'denied' | 'failed';

export function outcomeOf({ response }: Exchange): Outcome {
  if (response === undefined || response.status >= 500) return 'failed';
  if (response.status === 401 || response.status === 403) return 'denied';
  return response.status >= 200 && response.status < 300 ? 'success' : 'refused';
}
