/** Text from a schema or an API on one line, with nothing in it that a terminal would act on. */
export function printable(text: string): string {
  return text
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replace(
      /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
