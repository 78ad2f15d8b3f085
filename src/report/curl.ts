import { type CurlRequest, curlCommand } from './curl/curl-command.ts';
import { HoleVariables, responseVariable, type StepValues } from './curl/hole-variables.ts';

export type { CredentialReference } from '../http/auth/credential-reference.ts';

export type CurlStep = CurlRequest & StepValues;

/**
 * Shell lines that send a scenario's requests byte for byte, with new fresh values on each paste. They need curl, and
 * jq where a step takes a value from an earlier response. Credentials come from environment variables.
 */
export function curlScript(steps: readonly CurlStep[], origin: string, options: { insecure?: boolean }): string[] {
  const variables = new HoleVariables(steps);
  const flags = options.insecure ? ['--insecure'] : [];
  const blocks = steps.map((step, index) => {
    const command = curlCommand(step, origin, flags, (slot) => variables.piecesFor(slot, index));
    return { command, assignments: variables.takeAssignments() };
  });
  return blocks.flatMap(({ command, assignments }, index) => {
    const response = responseVariable(index);
    if (variables.captured.has(index))
      return [...assignments, `${response}=$(${command}); printf '%s\\n' "$${response}"`];
    return [...assignments, index < steps.length - 1 ? `${command}; echo` : command];
  });
}
