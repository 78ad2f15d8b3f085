import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { Random } from '../../src/values/random.ts';
import { realisticSources } from '../../src/values/realistic.ts';

function sourcesFor(name, keywords) {
  return realisticSources(schemaFrom({ type: 'string', ...keywords }), name);
}

function bestValues(name, keywords) {
  const [[best], random] = [sourcesFor(name, keywords), new Random(1)];
  return [...new Set(Array.from({ length: 40 }, () => best.generate(random)))];
}

test.each([
  ['countryCode', {}, /^[A-Z]{2}$/],
  ['country', { minLength: 3, maxLength: 3 }, /^[A-Z]{3}$/],
  ['billing_email_address', {}, /@example\.com$/],
  ['ipAddress', {}, /^(192\.0\.2|198\.51\.100|203\.0\.113)\.\d+$/],
  ['phone', { pattern: '^\\d{10}$' }, /^20255501\d\d$/],
  ['zipCode', { type: 'integer' }, /^\d{5}$/],
  ['dueDate', { format: 'date' }, /^203\d-\d\d-\d\d$/],
  ['key', {}, /^ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI[\w+/]{43}$/],
  ['image', { description: 'Must be base64 encoded' }, /^iVBORw0KGgo/],
  ['content', { description: 'Must be base64 encoded' }, /^VGhlI/],
  ['x', { description: 'The city of birth' }, /^[A-Z][a-z]+$/],
  ['x', { description: 'A day, as dd.MM.yyyy.' }, /^\d\d\.\d\d\.\d{4}$/],
  ['x', { description: 'Between 30 and 35 characters' }, /^[a-z]{30,35}$/],
  ['x', { type: 'integer', description: 'From 200 to 209' }, /^20\d$/],
])('%s with %j', (name, keywords, form) => {
  for (const value of bestValues(name, keywords).map(String)) expect(value).toMatch(form);
});

test.each([
  ['One of `red`, `dark blue` or `green`.', ['dark blue', 'green', 'red']],
  ['Either open or closed. Nothing else.', ['closed', 'open']],
  ['Possible values: a1, b.2 (the default), and c-3', ['a1', 'b.2', 'c-3']],
  ['The way to go (up|down)', ['down', 'up']],
  ['Set it to "all" for the user\'s friends\' too', ['all']],
  ['Where to look, e.g. https://shop.io/a', ['https://example.com/a']],
  ['Kinds:\n* fast - soon\n* slow - late', ['fast', 'slow']],
])('reads the values in "%s"', (description, values) => {
  expect(new Set(bestValues('x', { description }))).toEqual(new Set(values));
});

test('each spelling has a source of its own, and an unknown name has none', () => {
  expect(sourcesFor('colour').map(({ label }) => label)).toEqual(['hash-color', 'bare-color', 'color-name']);
  expect(sourcesFor('frobnicator')).toEqual([]);
});

test.each([
  ['cardNumber', (text) => weightedSum(text, (digit, at) => (at % 2 ? digit : ((digit * 2) % 10) + (digit > 4))) % 10],
  ['isbn', (text) => weightedSum(text, (digit, at) => digit * (at % 2 ? 3 : 1)) % 10],
  [
    'iban',
    (text) => Number(BigInt((text.slice(4) + text.slice(0, 4)).replace(/\D/g, (c) => parseInt(c, 36))) % 97n) - 1,
  ],
])('%s has the right check digits', (name, remainder) => {
  expect(new Set(bestValues(name).map(remainder))).toEqual(new Set([0]));
});

function weightedSum(text, weigh) {
  return text.split('').reduce((sum, digit, at) => sum + weigh(Number(digit), at), 0);
}
