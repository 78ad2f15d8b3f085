import type { Step } from '../../scenario/scenario.ts';
import { mapReferences, pickSteps, withSources } from '../../scenario/slice.ts';
import { Visit } from '../../scenario/visit.ts';
import type { Random } from '../../values/random.ts';
import type { Corpus } from '../corpus.ts';
import type { Session } from '../session.ts';

/** Starts a scenario from one in the corpus: as it is, reordered, with a step doubled, or spliced onto another. */
export async function regrow(corpus: Corpus, session: Session): Promise<void> {
  const { random } = session;
  const steps = corpus.pick(random) ?? [];
  const vary = random.pick([
    (): readonly Step[] => steps,
    () => reordered(steps, random),
    () => doubled(steps, random),
    () => spliced(steps, corpus.pick(random) ?? []),
  ]);
  // References count steps, so the session adds no reads of its own in between.
  for (const step of steps.length > 0 ? vary() : [])
    if (!((await session.perform(step, false)) instanceof Visit)) return;
}

/** Moves one step as early as the values that it takes allow. */
function reordered(steps: readonly Step[], random: Random): Step[] {
  const early = withSources(steps, [random.integer(1, steps.length - 1)]);
  return pickSteps(steps, [...new Set([...early, ...steps.keys()])]);
}

function doubled(steps: readonly Step[], random: Random): Step[] {
  const twice = random.integer(0, steps.length - 1);
  return pickSteps(steps, [...steps.keys()].toSpliced(random.integer(twice + 1, steps.length), 0, twice));
}

/** Goes on with the second scenario, on the first one's resources as far as both start with the same operations. */
function spliced(first: readonly Step[], second: readonly Step[]): Step[] {
  const differsAt = second.findIndex(({ call }, index) => call.operation !== first[index]?.call.operation);
  const shared = differsAt < 0 ? second.length - 1 : differsAt;
  const moved = (index: number): number => (index < shared ? index : index - shared + first.length);
  return [
    ...first,
    ...second
      .slice(shared)
      .map((step) => mapReferences(step, (reference) => ({ ...reference, step: moved(reference.step) }))),
  ];
}
