import { generateKeyPairSync, sign } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Client } from '../../src/http/client.ts';
import { downloader } from '../../src/http/download.ts';
import { listen, recordingServer } from './servers.ts';

/** A self-signed certificate for 127.0.0.1. Node can make keys but no certificates, so this writes the DER. */
function selfSigned() {
  const der = (tag, ...parts) => {
    const body = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'hex') : part)));
    const length = body.length < 128 ? [body.length] : [0x82, body.length >> 8, body.length & 255];
    return Buffer.concat([Buffer.from([tag, ...length]), body]);
  };
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const algorithm = der(0x30, '06032b6570');
  const name = der(0x30, der(0x31, der(0x30, '0603550403', der(0x0c, Buffer.from('test')))));
  const dates = der(0x30, der(0x17, Buffer.from('200101000000Z')), der(0x18, Buffer.from('99991231235959Z')));
  const loopback = der(0xa3, der(0x30, der(0x30, '0603551d11', der(0x04, der(0x30, '87047f000001')))));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const signed = der(0x30, 'a003020102020101', algorithm, name, dates, name, key, loopback);
  const base64 = der(0x30, signed, algorithm, der(0x03, '00', sign(null, signed, privateKey))).toString('base64');
  return {
    cert: `-----BEGIN CERTIFICATE-----\n${base64.match(/.{1,64}/g).join('\n')}\n-----END CERTIFICATE-----\n`,
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}

const identity = selfSigned();
const folder = mkdtempSync(join(tmpdir(), 'apispar-tls-'));
const [cert, key] = ['cert', 'key'].map((name) => {
  writeFileSync(join(folder, name), identity[name]);
  return join(folder, name);
});
afterAll(() => rmSync(folder, { recursive: true }));

const secureServer = (options = {}) =>
  listen(
    createServer({ ...identity, ...options }, (_, response) => response.end('secure')),
    'https',
  );

async function attempt(origin, tls) {
  const client = new Client(origin, { tls, timeout: 20_000 });
  const { response, failure } = await client.send({ method: 'GET', target: '/', headers: [] });
  await client.close();
  return response?.status ?? `${failure.kind}: ${failure.message}`;
}

test('certificates are verified', async () => {
  const origin = await secureServer();
  expect(await attempt(origin, {})).toMatch(/^unreachable: .*self.signed.*--ca.*--insecure/);
  expect(await attempt(origin, { ca: cert })).toBe(200);
  expect(await attempt(origin, { insecure: true })).toBe(200);
});

test('a client certificate is presented', async () => {
  const origin = await secureServer({ requestCert: true, ca: identity.cert });
  expect(await attempt(origin, { ca: cert, cert, key })).toBe(200);
  expect(await attempt(origin, { ca: cert })).toMatch(
    /^unreachable: .*wants a client certificate; give one with --cert and --key/,
  );
});

test('a server without TLS is named as such', async () => {
  const { origin } = await recordingServer(() => {});
  expect(await attempt(origin.replace('http', 'https'), {})).toMatch(/^unreachable: .*does not speak TLS/);
});

test('unusable files are refused', async () => {
  const origin = await secureServer();
  const using = (tls) => () => new Client(origin, { tls, timeout: 1 });
  expect(using({ ca: join(folder, 'none') })).toThrow(/^Cannot read the CA certificate .*none/);
  expect(using({ ca: key })).toThrow(`The file ${key} holds no CA certificate in PEM form.`);
  expect(using({ cert })).toThrow(`The file ${cert} holds no client key in PEM form.`);
});

test('a download follows http to https on one host', async () => {
  const secure = await secureServer();
  const { origin } = await recordingServer((_, response) => response.writeHead(301, { Location: secure }).end());
  const { url, body } = await downloader({ tls: { ca: cert }, timeout: 20_000, headersFor: () => [] })(
    new URL(origin),
    99,
  );
  expect([url.origin, body.toString()]).toEqual([secure, 'secure']);
});
