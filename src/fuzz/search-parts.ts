import type { Endpoints } from '../api/endpoints.ts';
import type { Budget } from '../http/budget.ts';
import type { Knowledge } from '../learn/knowledge.ts';
import type { Safety } from '../scenario/guard/guard.ts';
import type { Runner } from '../scenario/runner.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Random } from '../values/random.ts';

/** What all the scenarios of a search share. */
export interface SearchParts {
  readonly endpoints: Endpoints;
  readonly runner: Runner;
  readonly knowledge: Knowledge;
  readonly budget: Budget;
  readonly safety: Safety;
  readonly users: readonly string[];
  /** Hears of each step as soon as it is in its trace. */
  readonly observe: (visit: Visit, scenario: { readonly trace: Trace; readonly random: Random }) => void;
}
