import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { translatePattern } from '../../src/api/json-schema/translate-pattern.ts';

test.each([
  [String.raw`^\p{L}+$`, 'żó', 'p{L}'],
  [String.raw`^\pL\p{IsGreek}$`, 'aβ', 'ab'],
  [String.raw`^\p{Alpha}[\p{Digit}x]\P{Upper}$`, 'a1b', 'a1B'],
  ['^[[:alpha:][:digit:]_]+$', 'a1_', 'a:'],
  ['^[[:punct:]]+$', '!/[`~', 'a'],
  ['^a++b*+c{1,2}+$', 'aac', 'aa'],
  ['^(?>a|b)c+?$', 'ac', 'c'],
  [String.raw`\Aab\z`, 'ab', 'Aabz'],
  ['(?i)^ab$', 'AB', 'ac'],
  ['^(?i)ab$', 'AB', 'ac'],
  ['^(?P<word>a)$', 'a', 'b'],
  [String.raw`^\Qa.-\E+$`, 'a.--', 'ab-'],
  [String.raw`^[\w-.]+\@\_\-$`, 'a-.@_-', 'a,@_-'],
  [String.raw`^[a\-z]$`, '-', 'b'],
  ['^{a}]$', '{a}]', 'a'],
  ['^[]a]$', ']', 'b'],
  ['^[+]+$', '++', 'a'],
  [String.raw`^\++$`, '++', ''],
  [String.raw`^\x{41}\x42\u0043$`, 'ABC', 'x'],
  ['/^ab$/i', 'AB', '/ab/'],
  [String.raw`^(?=.*\d)(?!x).{2,100000}$`, 'a1', 'x1'],
])('%s is translated', (pattern, matching, other) => {
  const translated = translatePattern(pattern);
  expect([translated.test(matching), translated.test(other)]).toEqual([true, false]);
});

test.each(['(', 'a(?i)b', '(?x) a b', '[a-z&&[^b]]', String.raw`\p{InNoSuchBlock}`, '[[:nope:]]', 5])(
  '%s is dropped, so that anything fits',
  (pattern) => {
    const schema = schemaFrom({ pattern });
    expect([schema.pattern, schema.validate('?', 'request')]).toEqual([undefined, []]);
  },
);

test('a pattern that JavaScript can already run keeps its meaning', () => {
  const atom = fc.constantFrom(
    'a',
    '.',
    '\\d',
    '\\.',
    '[a-c]',
    '[^a]',
    '[-a]',
    '[\\]a]',
    '[[]',
    '(a|b)',
    '(?:1-)',
    '\\\\',
  );
  const piece = fc.tuple(atom, fc.constantFrom('', '*', '+', '?', '+?', '{2}', '{1,2}')).map((both) => both.join(''));
  const text = fc.string({ unit: fc.constantFrom(...'ab1.-[]\\'.split('')), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 3 }), text, (pieces, one) => {
      const source = `^${pieces.join('')}$`;
      return translatePattern(source).test(one) === new RegExp(source, 'u').test(one);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each(['^(a+)+$', String.raw`^(\w+_)*$`, '^(a|aa)+$'])('%s cannot stall validation', (pattern) => {
  const schema = schemaFrom({ pattern });
  const text = pattern.includes('_') ? 'a_'.repeat(60) : 'a'.repeat(120);
  expect(schema.validate(`${text}!`, 'response')).toEqual([]);
  expect(schema.validate('a!', 'response')).toMatchObject([{ keyword: 'pattern' }]);
});
