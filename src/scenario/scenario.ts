import type { Json } from '../api/json.ts';
import type { Call } from '../http/call.ts';

/** What a correct API does at a step. */
export type Expectation =
  | { readonly kind: 'answer' }
  | { readonly kind: 'status'; readonly oneOf: readonly string[] }
  | { readonly kind: 'media-type'; readonly oneOf: readonly string[] }
  | { readonly kind: 'header'; readonly name: string }
  | { readonly kind: 'conforms'; readonly pointer: string; readonly keyword: string; readonly where: string }
  | { readonly kind: 'absent-text'; readonly text: string }
  | {
      readonly kind: 'equals' | 'differs';
      /** Into this step's response. */
      readonly pointer: string;
      /** A literal, or a reference to an earlier step. */
      readonly value: Json;
    };

export interface Step {
  readonly call: Call;
  /** Milliseconds to wait first. */
  readonly pause?: number;
  /** In a saved scenario, what each step must do for the next to mean anything. */
  readonly expect?: readonly Expectation[];
}

/** Plain data. A reference in a step's inputs names an earlier step by its index. */
export interface Scenario {
  readonly steps: readonly Step[];
}

/** Whether a status is among codes such as `404` and ranges such as `2XX`. */
export function statusIsOneOf(status: number, oneOf: readonly string[]): boolean {
  return oneOf.includes(String(status)) || oneOf.includes(`${Math.floor(status / 100)}XX`);
}
