import { type Json, parseJson } from '../api/json.ts';

const MAX_DEPTH = 256;

/** Undefined for text that is not JSON, or is nested so deeply that a recursive walk could overflow the stack. */
export function tryJson(text: string): Json | undefined {
  if (text === '') return undefined;
  try {
    const value = parseJson(text);
    return text.length <= 2 * MAX_DEPTH || fitsDepth(value, MAX_DEPTH) ? value : undefined;
  } catch {
    return undefined;
  }
}

function fitsDepth(value: Json, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (depth === 0) return false;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof child === 'object' && !fitsDepth(child, depth - 1)) return false;
  }
  return true;
}
