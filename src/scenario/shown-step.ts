import { isUtf8 } from 'node:buffer';
import type { Scalar } from '../api/json.ts';
import { shortened } from '../api/words.ts';
import { responseText } from '../http/response-body.ts';
import { isSecretName, MASK, type Secrets } from '../http/secrets.ts';
import { isHole } from '../values/hole.ts';
import type { ShownStep } from './finding.ts';
import { noteSecrets } from './handed-out.ts';
import { leavesOf } from './leaves.ts';
import type { Visit } from './visit.ts';

const SHOWN_LENGTH = 8192;

/** Also tells `secrets` of what the response hands out, so that masking finds it in later steps too. */
export function showStep(visit: Visit, origin: string, secrets: Secrets): ShownStep {
  const { request, response, failure } = visit.exchange;
  noteSecrets(visit, secrets);
  const holes: Record<string, Scalar> = {};
  for (const { pointer, value } of leavesOf(visit.step.call.inputs)) {
    if (isHole(value)) holes[pointer] = visit.holes.get(value) ?? null;
  }
  const cut = (text: string): string => secrets.mask(shortened(text, SHOWN_LENGTH));
  const { body } = request;
  const sentBody =
    body === undefined || typeof body === 'string' || isUtf8(body)
      ? { body: body && cut(body.toString()) }
      : { bodyBase64: body.subarray(0, SHOWN_LENGTH).toString('base64') };
  return {
    request: {
      method: request.method,
      url: origin + request.target,
      headers: Object.fromEntries(request.headers),
      ...sentBody,
    },
    response: response
      ? {
          status: response.status,
          headers: Object.fromEntries(
            Object.entries(response.headers).map(([name, value]) => [name, isSecretName(name) ? MASK : value]),
          ),
          body: cut(responseText(response)),
        }
      : null,
    failure: failure?.message,
    holes,
  };
}
