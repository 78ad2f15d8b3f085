/** The first value that `draw` gives in so many attempts, which it is told the number of, from 0. */
export function attempt<T>(attempts: number, draw: (attempt: number) => T | undefined): T | undefined {
  for (let index = 0; index < attempts; index++) {
    const value = draw(index);
    if (value !== undefined) return value;
  }
  return undefined;
}
