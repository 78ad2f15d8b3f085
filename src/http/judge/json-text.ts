import { type Json, stringifyJson } from '../../api/json.ts';

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?/gs;

/** Lax parsers forgive much, and stop after the first value, but none reads a list or an object that never closes. */
export function isUnfinishedJson(text: string): boolean {
  if (!/^\s*[{[]/.test(text)) return false;
  let depth = 0;
  for (const [bracket] of text.replace(STRING, '').matchAll(/[{}[\]]/g)) {
    depth += bracket === '{' || bracket === '[' ? 1 : -1;
    if (depth === 0) return false;
  }
  return true;
}

/** Some parsers keep the first of a repeated key, and others the last. */
export function repeatsKeys(text: string, value: Json): boolean {
  const keysIn = (json: string): number => json.replace(STRING, '').split(':').length;
  return keysIn(text) > keysIn(stringifyJson(value));
}
