import { isObject } from '../../api/json.ts';
import type { Call, WireOverride } from '../../http/call.ts';
import type { Profile } from '../../learn/profile.ts';
import type { Random } from '../../values/random.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import type { Strategy } from './strategy.ts';

const OF_ANY_CALL: readonly WireOverride[] = [
  { accept: 'application/xml' },
  { accept: 'text/html' },
  { accept: 'nonsense' },
  { rawQuery: '%' },
  { rawQuery: 'a[]=1&a[b]=2' },
];

const OF_A_BODY: readonly WireOverride[] = [
  ...['', '{', '{"a":', 'null', '[]', '[null]', '""', '0', '{}{}', '\uFEFF{}', '<a', '['.repeat(3000)].map(
    (rawBody) => ({ rawBody }),
  ),
  ...[
    '',
    'text/plain',
    'application/xml',
    'application/json',
    'application/x-www-form-urlencoded',
    'multipart/form-data',
    'application/json; charset=nonsense',
    'nonsense',
  ].map((contentType) => ({ contentType })),
];

/** Changes how a call that works goes on the wire: its media type, its encoding, or a repeated parameter. */
export class Garble implements Strategy {
  readonly #played = new Map<Profile, number>();

  appeal(profile: Profile): number {
    const choices = OF_ANY_CALL.length + (profile.endpoint.operation.body ? OF_A_BODY.length : 0);
    return (this.#played.get(profile) ?? 0) < choices ? 1.2 : 0.2;
  }

  play(profile: Profile, session: Session): Promise<unknown> {
    const played = this.#played.get(profile) ?? 0;
    this.#played.set(profile, played + 1);
    const tamper = (call: Call): Call => {
      const overrides = [
        ...(profile.endpoint.operation.body ? OF_A_BODY : []),
        ...ofTheQuery(call, session.random),
        ...OF_ANY_CALL,
      ];
      // A stride with no factor in common with the list's length mixes the kinds, and still reaches all.
      return { ...call, override: overrides[(played * 37) % overrides.length] };
    };
    return session.call(profile.endpoint, { ...reliableIntent(profile, session.random), tamper });
  }
}

function ofTheQuery({ inputs: { query } }: Call, random: Random): WireOverride[] {
  const name = random.pick(Object.keys(isObject(query) ? query : {}));
  if (name === undefined) return [];
  const key = new URLSearchParams([[name, '']]).toString();
  return ['1', '%ff', '%'].map((value) => ({ rawQuery: key + value }));
}
