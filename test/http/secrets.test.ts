import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/http/secrets.ts';

test('a secret is masked as it is, in a URL and in JSON', () => {
  const property = fc.property(fc.string({ minLength: 8, unit: 'grapheme' }), (secret) => {
    const secrets = new Secrets();
    secrets.add(secret);
    for (const spelling of [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]) {
      expect(secrets.mask(`\n${spelling}\n`)).toBe('\n[masked]\n');
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a password that is a word of the paths does not garble them, and a short one is masked only as a word', () => {
  const secrets = new Secrets();
  secrets.allowWordsOf('GET /user/repos');
  for (const secret of ['ApiKey user', 'user', 'bar']) secrets.add(secret);
  expect(secrets.mask('/user/repos: ApiKey user, bar, sidebar')).toBe('/user/repos: [masked], [masked], sidebar');
});

test('the configured secrets outlast any number of renewed ones', () => {
  const secrets = new Secrets();
  for (let count = 0; count < 10_000; count++) secrets.add(`secret-${count}-end`);
  expect(secrets.mask('secret-0-end secret-9999-end')).toBe('[masked] [masked]');
});
