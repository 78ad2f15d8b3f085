import { isObject } from '../../api/json.ts';
import type { Call, WireOverride } from '../../http/call.ts';
import type { Profile } from '../../learn/profile.ts';
import type { Random } from '../../values/random.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import { Spoilers } from './spoilers.ts';
import { isBrokenBy, type Spread } from './spread.ts';
import type { Strategy } from './strategy.ts';

interface Garbling {
  readonly kind: string;
  readonly override: (call: Call, random: Random) => WireOverride;
}

const fixed = (override: WireOverride): Garbling => ({
  kind: Object.entries(override).join(),
  override: () => override,
});

const repeatedParameter = (value: string): Garbling => ({
  kind: `repeated ${value}`,
  override: ({ inputs: { query } }, random) => ({
    rawQuery:
      new URLSearchParams([[random.pick(Object.keys(isObject(query) ? query : {})) ?? 'a', '']]).toString() + value,
  }),
});

const OF_ANY_CALL: readonly Garbling[] = [
  ...['application/xml', 'text/html', 'nonsense'].map((accept) => fixed({ accept })),
  ...['%', 'a[]=1&a[b]=2'].map((rawQuery) => fixed({ rawQuery })),
  ...['1', '%ff'].map(repeatedParameter),
];

/** Frameworks parse these before they know whether the operation takes a body. */
const OF_A_WRITE: readonly Garbling[] = [
  ...OF_ANY_CALL,
  ...['multipart/form-data', 'application/x-www-form-urlencoded', 'application/json'].map((contentType) =>
    fixed({ contentType, rawBody: '%{' }),
  ),
];

const OF_A_BODY: readonly Garbling[] = [
  ...OF_A_WRITE,
  ...['', '{"a":', 'null', '[]', '[null]', '""', '0', '{}{}', '\uFEFF{}', '<a', '['.repeat(3000)].map((rawBody) =>
    fixed({ rawBody }),
  ),
  ...['', 'text/plain', 'application/xml', 'application/json; charset=nonsense', 'nonsense'].map((contentType) =>
    fixed({ contentType }),
  ),
];

/** Changes how a call goes on the wire: its media type, its encoding, or a repeated parameter. */
export class Garble implements Strategy {
  readonly #spoilers = new Spoilers();
  readonly #sent = new Map<Profile, number[]>();

  constructor(readonly spread: Spread) {}

  appeal(profile: Profile): number {
    const tried = this.#sent.get(profile)?.filter(Boolean).length ?? 0;
    return tried < garblingsOf(profile).length ? (profile.endpoint.operation.body ? 2.5 : 1) : 0.2;
  }

  async play(profile: Profile, session: Session): Promise<void> {
    const { random } = session;
    const sent = this.#sent.get(profile) ?? [];
    this.#sent.set(profile, sent);
    const garbling = this.#spoilers.choose(garblingsOf(profile), sent, random) as Garbling;
    const tamper = (call: Call): Call => ({ ...call, override: garbling.override(call, random) });
    const visit = await session.call(profile.endpoint, { ...reliableIntent(profile, random), tamper });
    this.#spoilers.note(garbling.kind, isBrokenBy(visit, profile));
    this.spread.note(
      garbling.kind,
      (other) => (garblingsOf(other).includes(garbling) ? { tamper } : undefined),
      visit,
      profile,
    );
  }
}

function garblingsOf({ endpoint: { operation } }: Profile): readonly Garbling[] {
  if (operation.body) return OF_A_BODY;
  return operation.method === 'GET' || operation.method === 'HEAD' ? OF_ANY_CALL : OF_A_WRITE;
}
