import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorMessage } from '../../src/traffic/error-message.ts';
import { response } from './answers.ts';

test.each([
  ['plain text', ' name is taken\n', 'name is taken'],
  ['a message beside a link', { message: '[Name]: Required', url: 'http://api.test/docs' }, '[Name]: Required'],
  ['a nested error', { error: { code: 400, message: 'too late', requestId: 'abc' } }, 'too late'],
  ['lists by field', { title: ['is required'], url: ['is not valid'] }, 'title: is required\nurl: is not valid'],
  ['a map of fields', { errors: { path: 'is empty', Age: ['is too low'] } }, 'path: is empty\nAge: is too low'],
  [
    'locations',
    { detail: [{ type: 'missing', loc: ['body', 'age'], msg: 'Field required', input: { name: 'x' } }] },
    'body.age: Field required',
  ],
  [
    'binding errors',
    {
      timestamp: '2020-01-01T00:00:00Z',
      error: 'Bad Request',
      errors: [{ codes: ['NotNull.a'], defaultMessage: 'must not be null', objectName: 'pet', field: 'owner' }],
      path: '/pets',
    },
    'Bad Request\nowner: must not be null',
  ],
  ['issues with paths', { issues: [{ path: ['tags', 0], message: 'Too short' }] }, 'tags.0: Too short'],
  ['a page', '<html><style>p{}</style><h1>No</h1><p>a &lt; b &#38; c</p></html>', 'No\na < b & c'],
  ['JSON with a byte order mark', '\ufeff{"message":"no"}', 'no'],
])('reads %s', (_, body, expected) => {
  expect(errorMessage(response(body, 400))).toBe(expected);
});

test('is short whatever the body', () => {
  const bodies = fc.oneof(fc.json(), fc.string({ unit: 'binary' }), fc.constantFrom('['.repeat(1e5), 'x'.repeat(1e6)));
  fc.assert(
    fc.property(bodies, (body) => errorMessage(response(body)).length <= 2000),
    { seed: 1 },
  );
});
