import type { Json, JsonObject } from '../api/json.ts';

const HIDDEN =
  /delet|remov|archiv|clos|cancel|inactiv|disabl|trash|void|revok|draft|hidden|pending|unpublish|expir|moderat/i;
const SHOWN = /active|enabled|visible|published|approved/i;

/** Whether a thing says that it is a draft, archived or the like. An API may show such things or not, as it pleases. */
export function isInHiddenState(fields: JsonObject | undefined): boolean {
  return Object.entries(fields ?? {}).some(([key, value]) => marksHidden(key, value));
}

function marksHidden(key: string, value: Json): boolean {
  if (typeof value === 'boolean') return value ? HIDDEN.test(key) : SHOWN.test(key);
  if (typeof value !== 'string') return false;
  return /stat(e|us)|visibility/i.test(key) ? HIDDEN.test(value) : /delet|remov/i.test(key) && value !== '';
}
