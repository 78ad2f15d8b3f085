import { expect, test } from 'vitest';
import { withReservedHosts } from '../../src/values/reserved-hosts.ts';

test.each([
  ['https://api.shop.io:8443/a?b=c', 'https://example.com:8443/a?b=c'],
  ['postgres://user:secret@db/main', 'postgres://user:secret@example.com/main'],
  ['http://localhost:3000', 'http://example.com:3000'],
  ['http://10.0.0.7/x', 'http://192.0.2.7/x'],
  ['http://[::1]/', 'http://[2001:db8::1]/'],
  ['https://example.com.shop.io/', 'https://example.com/'],
  ['https://example.com@shop.io/', 'https://example.com@example.com/'],
  ['https://notexample.com', 'https://example.com'],
  ['//cdn.shop.io/a.png', '//example.com/a.png'],
  ['Mail a.b@shop.co.uk, or see www.shop.de.', 'Mail a.b@example.com, or see example.com.'],
  ['git@shop.io:a/b.git', 'git@example.com:a/b.git'],
  ['smtp.shop.com:25', 'example.com:25'],
  ['10.1.2.3', '192.0.2.3'],
])('%s becomes %s', (text, expected) => {
  expect(withReservedHosts(text)).toBe(expected);
  expect(withReservedHosts(expected)).toBe(expected);
});

test.each(['https://a.example.org/b', 'a@b.test', 'report.pdf', 'left-pad@1.3.0', 'file:///a', '1.2.3'])(
  '%s stays',
  (text) => expect(withReservedHosts(text)).toBe(text),
);
