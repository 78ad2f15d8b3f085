import { isObject, type Json } from '../api/json.ts';
import type { Inputs } from '../http/call.ts';
import type { Finding } from '../scenario/finding.ts';

// Many JSON readers refuse a whole file for one lone surrogate, which is a fine input to send to an API.

export function mapInputs(finding: Finding, change: (value: Json) => Json): Finding {
  const map = (value: Json): Json => {
    const changed = change(value);
    if (changed !== value || typeof value !== 'object' || value === null) return changed;
    return Array.isArray(value)
      ? value.map(map)
      : Object.fromEntries(Object.entries(value).map(([key, child]) => [key, map(child)]));
  };
  const steps = finding.scenario.steps.map((step) => ({
    ...step,
    call: { ...step.call, inputs: map(step.call.inputs) as Inputs },
  }));
  return { ...finding, scenario: { steps } };
}

export function boxIllFormed(value: Json): Json {
  return typeof value === 'string' && /\p{Cs}/u.test(value) ? { $escaped: JSON.stringify(value) } : value;
}

export function unboxIllFormed(value: Json): Json {
  return isObject(value) && typeof value.$escaped === 'string' ? (JSON.parse(value.$escaped) as string) : value;
}

/** JSON text with each remaining lone surrogate replaced. The printer escapes no other surrogate. */
export function wellFormed(json: string): string {
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
}
