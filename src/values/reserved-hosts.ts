import type { Format } from './formats.ts';

const RESERVED_NAME = /(^|\.)(example\.(com|org|net)|example|test|invalid)\.?$/i;
const DOCUMENTATION_ADDRESS = /^((192\.0\.2|198\.51\.100|203\.0\.113)\.\d+|\[2001:db8:.*\])$/i;

const HOST = new RegExp(
  [
    // In a URL, after any user name.
    String.raw`(?<=(?:\w:|^)//(?:[^\s/?#]{0,200}@)?)(?![^\s/?#]{0,200}@)(?:\[[\da-f:.]+\]|[\p{L}\p{N}_.%~-]+)`,
    // In a mail address.
    String.raw`(?<=\S@)(?:(?:[\p{L}\p{N}_-]+\.)+\p{L}[\p{L}\p{N}-]*|localhost\b)`,
    String.raw`(?<![\w./-])www\.[\w.-]*\w`,
    // Alone. Only the commonest endings count, since a file's name looks the same.
    String.raw`^(?:(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|dev|cloud|co|uk|de|fr|eu|local|internal)|localhost|\d{1,3}(?:\.\d{1,3}){3})(?=$|[:/])`,
  ].join('|'),
  'giu',
);

/** Where the format says that the text is a host, any dotted name counts, whatever its ending. */
export function namesRealHost(text: string, format: Format | undefined): boolean {
  const isBareHost = format === 'hostname' && /^[\w-]+(\.[\w-]+)+$/.test(text);
  return isBareHost ? !isReservedHost(text) : withReservedHosts(text) !== text;
}

function isReservedHost(host: string): boolean {
  return RESERVED_NAME.test(host) || DOCUMENTATION_ADDRESS.test(host);
}

/** Replaces the hosts of URLs and mail addresses, so that the API under test never calls or mails a real one. */
export function withReservedHosts(text: string): string {
  return text.replace(HOST, (host) => {
    if (isReservedHost(host)) return host;
    if (host.startsWith('[')) return '[2001:db8::1]';
    return /^\d+(\.\d+){3}$/.test(host) ? `192.0.2${host.slice(host.lastIndexOf('.'))}` : 'example.com';
  });
}
