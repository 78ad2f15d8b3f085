import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Shrinker } from '../../src/scenario/shrink.ts';

const advice = { isOptional: (_, pointer) => pointer !== '/query', ordinaryValues: () => new Map() };
const indexes = (length) => Array.from({ length }, (_, index) => index);

test('keeps just the steps and inputs that the failure needs, and the steps that those take values from', async () => {
  const property = fc.asyncProperty(
    fc.subarray(indexes(12)),
    fc.subarray(indexes(8)),
    fc.nat(11),
    async (needed, inputs, source) => {
      const reference = { $hole: 'reference', step: source, from: 'response', pointer: '/id' };
      const query = { ...Object.fromEntries(indexes(8).map((index) => [`q${index}`, index])), id: reference };
      const steps = [
        ...indexes(12).map((index) => ({ call: { operation: index, inputs: {} } })),
        { call: { operation: 'last', inputs: { query } } },
      ];
      const fails = async (tried) => {
        const sent = tried.at(-1).call.inputs.query;
        const hasSteps = needed.every((index) => tried.some(({ call }) => call.operation === index));
        return (
          hasSteps && inputs.every((index) => `q${index}` in sent) && tried[sent.id?.step]?.call.operation === source
        );
      };
      const shrunk = await new Shrinker(steps, fails, advice).shrink(false);
      const kept = indexes(12).filter((index) => needed.includes(index) || index === source);
      expect(shrunk.steps.map(({ call }) => call.operation)).toEqual([...kept, 'last']);
      expect(shrunk.triggers).toEqual([...inputs.map((index) => `/query/q${index}`), '/query/id']);
    },
  );
  await fc.assert(property, { seed: 1 });
});
