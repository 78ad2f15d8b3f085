import type { Header } from '../exchange.ts';

/** The headers with `added` in place of those of the same names. Cookies are merged by name in the same way. */
export function overlaid(own: readonly Header[], added: readonly Header[]): readonly Header[] {
  if (added.length === 0) return own;
  const headers: Header[] = [];
  const last = [...added];
  for (const header of own) {
    const index = last.findIndex(([name]) => sameName(name, header[0]));
    const rival = index < 0 ? undefined : last[index];
    if (rival === undefined) headers.push(header);
    else if (sameName(rival[0], 'cookie')) last[index] = [rival[0], mergedCookies(header[1], rival[1])];
  }
  return headers.concat(last);
}

export function sameName(one: string, other: string): boolean {
  return one.length === other.length && one.toLowerCase() === other.toLowerCase();
}

function mergedCookies(own: string, added: string): string {
  const nameOf = (pair: string): string | undefined => pair.split('=', 1)[0];
  const taken = new Set(added.split(/; */).map(nameOf));
  return [...own.split(/; */).filter((pair) => pair !== '' && !taken.has(nameOf(pair))), added].join('; ');
}
