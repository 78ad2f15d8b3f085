import { FORMATS } from '../formats.ts';
import type { Random } from '../random.ts';
import { base64, digits, hex, oneOf, word, wordFrom } from '../text.ts';
import { between, type Draw, type Topics } from './topic.ts';

const hexOf =
  (length: number): Draw =>
  (random) =>
    hex(random, length);
const fileName = (random: Random): string =>
  `${word(random)}${digits(random, 4)}.${random.pick(['txt', 'md', 'json'])}`;
const version = (random: Random): string => `${random.integer(1, 9)}.${random.integer(0, 20)}.${random.integer(0, 99)}`;

/** The key is random bytes, so nobody holds its private half. */
function sshKey(random: Random): string {
  const header = Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20');
  return `ssh-ed25519 ${base64(Buffer.concat([header, Buffer.from(hex(random, 64), 'hex')]))}`;
}

function unsignedToken(random: Random): string {
  const parts = ['{"alg":"HS256","typ":"JWT"}', `{"sub":"${word(random)}"}`, hex(random, 32)];
  return parts.map((part) => Buffer.from(part).toString('base64url')).join('.');
}

export const COMPUTING: Topics = {
  'url uri link href website homepage site endpoint callback webhook redirect origin referer referrer': {
    url: FORMATS.uri,
  },
  'cloneaddr cloneurl giturl repourl remoteaddress': { 'git-url': (random) => `${FORMATS.uri(random)}.git` },
  'host hostname domain fqdn server': { hostname: FORMATS.hostname, ipv4: FORMATS.ipv4 },
  'ip ipaddress ipaddr ipv4 gateway': { ipv4: FORMATS.ipv4, ipv6: FORMATS.ipv6 },
  ipv6: { ipv6: FORMATS.ipv6 },
  'cidr subnet network': { cidr: wordFrom('192.0.2.0/24 198.51.100.0/24 203.0.113.0/28') },
  'mac macaddress': { mac: (random) => `00:00:5e:00:53:${hex(random, 2)}` },
  port: { port: between(1024, 49_151) },
  'protocol scheme': { protocol: wordFrom('https http tcp udp') },
  'method httpmethod verb': { 'http-method': wordFrom('GET POST PUT') },
  'statuscode httpstatus': { 'http-status': oneOf([200, 201, 302, 404]) },
  useragent: { 'user-agent': (random) => `Mozilla/5.0 (X11; Linux x86_64) ${word(random)}/1.0` },
  'uuid guid requestid correlationid idempotencykey': { uuid: FORMATS.uuid },
  'id identifier': { 'small-id': between(1, 10), uuid: FORMATS.uuid, 'object-id': hexOf(24) },
  'key publickey sshkey pubkey': { 'ssh-key': sshKey, identifier: (random) => `${word(random)}_${digits(random, 4)}` },
  'token secret apikey nonce signature salt': { token: hexOf(32), jwt: unsignedToken },
  'jwt bearer': { jwt: unsignedToken },
  'otp pin totp verificationcode tan': { 'six-digits': between(100_000, 999_999), 'four-digits': between(1000, 9999) },
  'hash checksum digest fingerprint etag': { sha256: hexOf(64), sha1: hexOf(40), md5: hexOf(32) },
  'sha sha1 commit revision': { sha1: hexOf(40) },
  sha256: { sha256: hexOf(64) },
  md5: { md5: hexOf(32) },
  'hex hexadecimal': { hex: hexOf(16), 'prefixed-hex': (random) => `0x${hex(random, 40)}` },
  'wallet contractaddress': { 'prefixed-hex': (random) => `0x${hex(random, 40)}` },
  'algorithm alg': { algorithm: wordFrom('SHA256 sha256 RS256 HS256') },
  'version semver release': {
    version,
    'v-version': (random) => `v${version(random)}`,
    'version-number': between(1, 3),
  },
  'branch ref': { branch: wordFrom('main master') },
  'mimetype mediatype contenttype mime accept': {
    'media-type': wordFrom('application/json text/plain image/png application/pdf'),
  },
  'format extension ext filetype output': { 'file-format': wordFrom('json xml csv txt pdf png') },
  'encoding charset': { encoding: wordFrom('UTF-8 utf-8 base64') },
  'filename file attachment': { 'file-name': fileName },
  'path filepath': {
    'file-name': fileName,
    'relative-path': (random) => `${word(random)}/${fileName(random)}`,
    'rooted-path': (random) => `/${word(random)}${digits(random, 4)}`,
  },
  'directory dir folder': { directory: (random) => word(random) + digits(random, 4) },
  'regex regexp pattern': { regex: FORMATS.regex, glob: (random) => `${word(random)}*` },
  'json metadata config configuration setting payload option': {
    json: (random) => `{"${word(random)}":"${word(random)}"}`,
  },
  xml: { xml: (random) => `<name>${word(random)}</name>` },
  'yaml yml': { yaml: (random) => `name: ${word(random)}\n` },
  'environment env stage': { environment: wordFrom('test development staging') },
  'platform os': { platform: wordFrom('linux windows android ios web') },
  'license licence': { license: wordFrom('MIT Apache-2.0') },
};
