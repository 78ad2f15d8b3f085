/** The lower-case words of a name or sentence, however it is cased or joined. */
export function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?\p{Ll}+\d*|\p{Lo}+|\d+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

export function singular(word: string): string {
  if (word === 'people') return 'person';
  if (word.length > 4 && word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  if (/(ss|ch|sh|x|tus)es$/.test(word)) return word.slice(0, -2);
  return word.length > 2 && word.endsWith('s') && !/(ss|us|is)$/.test(word) ? word.slice(0, -1) : word;
}

/** The words of a name in the singular, so that `pullRequests` and `pull_request` compare equal. */
export function nounsOf(text: string): string[] {
  return wordsOf(text).map(singular);
}

/** Equal, or one is a usual shortening of the other, as `org` is of `organization`. */
export function isSameNoun(one: string, other: string): boolean {
  if (one === other) return true;
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short.length >= 3 && long.length - short.length >= 3 && long.startsWith(short);
}

/** Masking relies on the ellipsis to find a secret that was cut in two. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
