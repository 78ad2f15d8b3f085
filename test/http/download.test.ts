import { expect, test } from 'vitest';
import { downloader } from '../../src/http/download.ts';
import { recordingServer } from './servers.ts';

const download = downloader({ timeout: 20_000, headersFor: (url) => [['X-For', url.pathname]] });

test('follows a redirect within the origin, and goes past the usual cap on bodies', async () => {
  const { origin, received } = await recordingServer(({ url }, response) => {
    if (url === '/a/old') response.writeHead(308, { Location: 'new' }).end();
    else response.end(Buffer.alloc(3_000_000));
  });
  const { url, body } = await download(new URL('/a/old', origin), 3_000_000);
  expect([url.pathname, body.length]).toEqual(['/a/new', 3_000_000]);
  expect(received.map(({ headers }) => headers['x-for'])).toEqual(['/a/old', '/a/new']);
});

test('refuses other origins, loops, errors and oversized documents, and prints no query', async () => {
  const other = await recordingServer((_, response) => response.end());
  const { origin } = await recordingServer(({ url }, response) => {
    const location = { '/away?key=secret': other.origin, '/loop?key=secret': url }[url];
    response.writeHead(location ? 302 : url.startsWith('/big') ? 200 : 404, location && { location }).end('12345');
  });
  for (const [path, cause] of [
    ['/away', `it redirects to another origin, ${other.origin}/; give that address if you trust it`],
    ['/loop', 'it redirects more than 10 times'],
    ['/none', 'the server answered 404'],
    ['/big', 'it is larger than 4 bytes'],
  ]) {
    await expect(download(new URL(`${path}?key=secret`, origin), 4)).rejects.toMatchObject({
      name: 'UsageError',
      message: `Cannot download ${origin}${path}: ${cause}.`,
    });
  }
  expect(other.received).toEqual([]);
});
