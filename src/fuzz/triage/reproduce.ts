import type { Suspicion } from '../../checks/check.ts';
import type { Base } from '../../http/base-url.ts';
import type { Budget } from '../../http/budget.ts';
import type { Replay, Replayer } from '../../scenario/replayer.ts';
import type { Step } from '../../scenario/scenario.ts';
import { type ShrinkAdvice, Shrinker, type Shrunk } from '../../scenario/shrink.ts';
import { logError } from '../../traffic/log-signature.ts';
import type { Lead } from './lead.ts';
import type { ServerLog } from './server-log.ts';

const ATTEMPTS_FOR_A_FAULT = 70;
const ATTEMPTS_FOR_A_WARNING = 10;
/** One finding with dear steps must not keep the others waiting. */
const SHARE_OF_THE_RUN = 0.03;
const LEAST_TIME = 4000;
const SHORT_ENOUGH = 6;
const OUTAGE_TIME = 1000;

export interface Reproduction extends Replay {
  readonly shrunk: Shrunk;
  readonly suspicion: Suspicion;
  readonly logged: ReturnType<typeof logError>;
}

export interface Workbench {
  readonly replayer: Replayer;
  readonly base: Base;
  readonly advice: ShrinkAdvice;
  readonly budget: Budget;
  readonly serverLog?: ServerLog;
}

/** The suspicion again, if the replay shows the same thing. */
export function recurrence(
  { check, suspicion }: Pick<Lead, 'check' | 'suspicion'>,
  { last, trace }: Replay,
  base: Base,
): Suspicion | undefined {
  const suspicions = last ? check.judge(last, trace, base.pathOf(last.endpoint.operation)) : [];
  return suspicions.find(({ cause, doubtful }) => cause === suspicion.cause && (suspicion.doubtful || !doubtful));
}

/** Finds the shortest steps that show the lead, and replays them alone. Undefined when it does not happen again. */
export async function reproduce(lead: Lead, isFault: boolean, bench: Workbench): Promise<Reproduction | undefined> {
  const { replayer, base, advice, budget } = bench;
  const [shortest = []] = lead.routes;
  if (lead.check.isCostly) return confirm(lead, { steps: shortest, triggers: [] }, bench);

  const startedAt = budget.elapsed;
  const patience = budget.countsRequests ? Infinity : Math.max(LEAST_TIME, budget.length * SHARE_OF_THE_RUN);
  let length = Infinity;
  let attempts = isFault ? ATTEMPTS_FOR_A_FAULT : ATTEMPTS_FOR_A_WARNING;
  const stillFails = async (steps: readonly Step[]): Promise<boolean> => {
    const isWorthMore = isFault && length > SHORT_ENOUGH;
    if (attempts-- <= 0 || budget.elapsed - startedAt > patience * (isWorthMore ? 3 : 1)) return false;
    if (recurrence(lead, await replayer.attempt(steps), base) === undefined) return false;
    length = steps.length;
    return true;
  };
  for (const route of lead.routes) {
    if (!(await stillFails(route))) continue;
    const shrunk = await new Shrinker(route, stillFails, advice).shrink(lead.suspicion.mute === true);
    // A failure that comes and goes can mislead the shrinker.
    const confirmed = (await confirm(lead, shrunk, bench)) ?? (await confirm(lead, { ...shrunk, steps: route }, bench));
    if (confirmed) return confirmed;
  }
  return undefined;
}

async function confirm(
  lead: Lead,
  shrunk: Shrunk,
  { replayer, base, serverLog }: Workbench,
): Promise<Reproduction | undefined> {
  const pause = lead.suspicion.mayPass ? OUTAGE_TIME : lead.check.settlingTime;
  const steps = pause ? shrunk.steps.with(-1, { ...(shrunk.steps.at(-1) as Step), pause }) : shrunk.steps;
  let log = '';
  const watchLog = async (send: () => Promise<unknown>): Promise<void> => {
    log = (await serverLog?.during(send)) ?? '';
  };
  const replay = await replayer.alone(steps, serverLog && lead.check.id === 'server-error' ? watchLog : undefined);
  const suspicion = recurrence(lead, replay, base);
  const logged = replay.last && log !== '' ? logError(log, replay.last.exchange.request) : undefined;
  return suspicion && { ...replay, shrunk, suspicion, logged };
}
