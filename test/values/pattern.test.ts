import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchGenerator } from '../../src/values/pattern.ts';
import { Random } from '../../src/values/random.ts';

function draws(...parameters) {
  const [generate, random] = [matchGenerator(...parameters), new Random(1)];
  return Array.from({ length: 40 }, () => generate(random));
}

test.each([
  [/^[A-Z]{2}-\d{4}$/],
  [/^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[@$!%*?&])[A-Za-z\d@$!%*?&]{8,}$/],
  [/^(?=.{12,20}$)(?!.*__)[a-z_]+$/],
  [/(?=.*\d)(?=.*[A-Z])/, 8, 12],
  [/^\p{Script=Greek}+ \p{Lu}$/u],
  [/^(['"])\w+\1$/],
  [/^\w{1,2147483647}$/],
  [/^(\w+\.)*\w+$/, 200, 200],
  [/^(ab)+$/, 5, 7],
  [/\d/, 10],
  [/^[^\x00-\x7f]{2}$/],
  [/^a\/b$/gi],
])('matches %s', (pattern, minLength = 0, maxLength = Infinity) => {
  for (const text of draws(pattern, minLength, maxLength)) {
    expect(text.search(pattern)).not.toBe(-1);
    expect(text.length).toBeGreaterThanOrEqual(minLength);
    expect(text.length).toBeLessThanOrEqual(maxLength);
  }
});

test('matches any expression that is built of classes, repeats and choices', () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', '\\d', '[A-F]', '[^a-z]', '\\s', '-'),
      fc.tuple(tie('expression'), fc.constantFrom('?', '*', '+', '{2}', '{1,3}')).map((parts) => `(${parts.join(')')}`),
      fc.tuple(tie('expression'), fc.constantFrom('', '|'), tie('expression')).map((parts) => `(?:${parts.join('')})`),
    ),
  }));
  fc.assert(
    fc.property(expression, fc.integer(), (source, seed) => {
      const pattern = new RegExp(`^${source}$`);
      expect(matchGenerator(pattern)(new Random(seed))).toMatch(pattern);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('reaches every alternative', () => {
  expect(new Set(draws(/^(a|bb|considerably-longer)$/)).size).toBe(3);
});

test.each([[/^[^\s\S]$/], [/^a{3}$/, 4], [/^a{999999999}$/], [/^https:\/\/real\.org\/\w+$/]])(
  'gives nothing for %s',
  (...parameters) => expect(new Set(draws(...parameters))).toEqual(new Set([undefined])),
);

test('a match that is a URL or a mail address has a reserved host', () => {
  for (const text of draws(/^https?:\/\/\S+$/)) expect(text).toMatch(/:\/\/example\.com/);
  for (const text of draws(/^\w+@\w+\.[a-z]{2,3}$/)) expect(text).toMatch(/@example\.com$/);
});
