import { UsageError } from '../api/usage-error.ts';
import type { Severity } from '../scenario/finding.ts';
import type { Check } from './check.ts';
import { createdNotReadable } from './created-not-readable.ts';
import { deletedStillReadable } from './deleted-still-readable.ts';
import { invalidInputAccepted } from './invalid-input-accepted.ts';
import { invalidInputStored } from './invalid-input-stored.ts';
import { droppedConnection, hang, serverDied } from './no-answer.ts';
import { refusedWriteApplied } from './refused-write-applied.ts';
import { responseBody } from './response-body.ts';
import { responseHeader } from './response-header.ts';
import { serverError } from './server-error.ts';
import { stackTrace } from './stack-trace.ts';
import { undeclaredMediaType } from './undeclared-media-type.ts';
import { undeclaredStatus } from './undeclared-status.ts';
import { updateLost } from './update-lost.ts';

/** The gravest first, which is the order of every report. */
export const CHECKS: readonly Check[] = [
  serverDied,
  serverError,
  hang,
  droppedConnection,
  createdNotReadable,
  deletedStillReadable,
  updateLost,
  refusedWriteApplied,
  invalidInputStored,
  stackTrace,
  responseBody,
  responseHeader,
  invalidInputAccepted,
  undeclaredMediaType,
  undeclaredStatus,
];

export function checkNamed(id: string): Check {
  const check = CHECKS.find((each) => each.id === id);
  if (check === undefined) {
    throw new UsageError(`There is no check "${id}". The checks are ${CHECKS.map((each) => each.id).join(', ')}.`);
  }
  return check;
}

/** The checks that are not switched off, each with the severity that the user wants. */
export function configuredChecks(severities: Readonly<Record<string, Severity | 'off'>>): Check[] {
  for (const id of Object.keys(severities)) checkNamed(id);
  return CHECKS.flatMap((check) => {
    const severity = severities[check.id] ?? check.severity;
    return severity === 'off' ? [] : { ...check, severity };
  });
}
