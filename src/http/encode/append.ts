/** Adds a part, joined to the one before when both are text. */
export function append<Part>(parts: (Part | string)[], part: Part | string): void {
  const last = parts.length === 0 ? undefined : parts[parts.length - 1];
  if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
  else parts.push(part);
}
