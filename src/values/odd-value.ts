import type { Json } from '../api/json.ts';

export interface OddValue {
  /** A short label, such as `too-long`. */
  readonly kind: string;
  readonly value: Json;
}

/** Lists the values of each kind, and leaves out those that are undefined. */
export function labelled(kinds: Readonly<Record<string, readonly (Json | undefined)[]>>): OddValue[] {
  const listed: OddValue[] = [];
  for (const kind in kinds)
    for (const value of kinds[kind] ?? []) if (value !== undefined) listed.push({ kind, value });
  return listed;
}
