import { creditRefusal, creditSuccess } from '../learn/credit.ts';
import type { Draft } from '../learn/draft.ts';
import type { Field } from '../learn/field.ts';
import { addLinks } from '../learn/knowledge.ts';
import type { Link } from '../learn/links.ts';
import type { Profile } from '../learn/profile.ts';
import type { Tally } from '../learn/tally.ts';
import type { Objection } from '../scenario/guard/guard.ts';
import { Visit } from '../scenario/visit.ts';
import { errorMessage } from '../traffic/error-message.ts';
import { creditLocation, type Location } from './location.ts';
import { historyOf } from './prepare.ts';
import type { Session } from './session.ts';

/** Every choice behind a call that was meant to succeed. */
export interface Attempt {
  readonly profile: Profile;
  readonly location: Location;
  readonly draft: Draft;
  /** The links that were made up for it, by input. */
  readonly discovered: ReadonlyMap<Field, Link> | undefined;
  /** The choices that stand or fall with the call as a whole. */
  readonly tallies: readonly (Tally | undefined)[];
}

export function learnFrom(attempt: Attempt, result: Visit | Objection, session: Session): void {
  const { profile, location, draft, discovered } = attempt;
  const { knowledge, random, trace } = session;
  profile.attempts++;
  for (const tally of [profile.viability, ...attempt.tallies])
    tally?.add(result instanceof Visit && result.succeeded ? 1 : 0);
  if (!(result instanceof Visit)) return learnFromObjection(attempt, result, session);

  creditLocation(location, result, knowledge);
  profile.admission(result.step.call.user ?? '').add(result.outcome === 'denied' ? 0 : 1);
  if (result.succeeded) {
    creditSuccess(profile, draft, random);
    profile.preparations.learn(() => historyOf(result, trace));
    for (const [field, link] of discovered ?? []) addLinks(knowledge.sourcesOf(profile.endpoint, field), [link]);
  } else if (result.exchange.response) {
    const message = errorMessage(result.exchange.response);
    profile.noteReason(result.status, message);
    const blamesPath = result.foundNothing && location.guesses.some(({ isLinked }) => isLinked);
    const blamesUser = result.status === 401 && profile.endpoint.operation.secured;
    if (!blamesPath && !blamesUser) creditRefusal(profile, draft, result, message);
  }
}

/** Keeps the bandits away from choices that the guard will not let through. */
function learnFromObjection(
  { profile, location, draft }: Attempt,
  { reason, pointer = '' }: Objection,
  { knowledge }: Session,
): void {
  const isAboutPath = pointer.startsWith('/path/');
  if (reason !== 'unresolved') profile.lastObjection = reason;
  if (reason !== 'unresolved' && (isAboutPath || pointer === '')) profile.objections++;
  if (reason === 'unresolved' || isAboutPath) creditLocation(location, undefined, knowledge);
  for (const [field, { source }] of draft.choices) {
    if (field.pointer !== pointer.replace(/\/\d+/g, '/0')) continue;
    source?.tally.add(0, 10);
    field.present.add(0, 0.1);
  }
}
