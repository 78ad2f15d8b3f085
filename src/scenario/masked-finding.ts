import type { Inputs } from '../http/call.ts';
import type { Secrets } from '../http/secrets.ts';
import { isHole } from '../values/hole.ts';
import type { Finding } from './finding.ts';
import { mapLeaves } from './leaves.ts';

/** Masks what came from the API or goes to it. A password that equals a name or a keyword must not break the rest. */
export function maskedFinding(finding: Finding, secrets: Secrets): Finding {
  const { message, cause, serverLog, steps, expectation } = finding;
  const scenarioSteps = finding.scenario.steps.map((step) => {
    const inputs = mapLeaves(step.call.inputs, (leaf) => (isHole(leaf) ? leaf : secrets.maskAll(leaf))) as Inputs;
    return { ...step, call: { ...step.call, inputs }, expect: secrets.maskAll(step.expect) };
  });
  return {
    ...finding,
    ...secrets.maskAll({ message, cause, serverLog, steps, expectation }),
    scenario: { steps: scenarioSteps },
  };
}
