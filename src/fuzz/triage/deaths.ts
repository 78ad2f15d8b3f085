import type { Finding } from '../../scenario/finding.ts';

/** Every request that was under way shares in a death, but at most one caused it. */
export function apportionDeaths(deaths: readonly Finding[]): Finding[] {
  const proven = deaths.filter(({ repeats }) => repeats);
  if (proven.length > 0) return proven;
  const [likeliest, ...others] = deaths.toSorted((one, other) => sizeOf(other) - sizeOf(one));
  if (likeliest === undefined) return [];
  // The server came back and survived them all, so something else stopped it, such as a restart.
  if (deaths.every(({ repeats }) => repeats === false)) return [{ ...likeliest, severity: 'warning' }];
  const note = others.length > 0 ? `; the server-died warnings show the other ${others.length} that were` : '';
  return [
    { ...likeliest, message: likeliest.message + note },
    ...others.map((each): Finding => ({ ...each, severity: 'warning' })),
  ];
}

/** A request with a body or a query is likelier to kill than a bare one. */
function sizeOf({ steps }: Finding): number {
  const request = steps.at(-1)?.request;
  return (request?.body?.length ?? 0) + (request?.url.split('?')[1]?.length ?? 0) + (request?.method === 'GET' ? 0 : 1);
}
