import type { Json } from '../../api/json.ts';
import type { Field } from '../../learn/field.ts';
import type { Profile } from '../../learn/profile.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import type { Strategy } from './strategy.ts';

/** Sends each value of the user's dictionary once, early, whatever the bandits think of it. */
export class Dictate implements Strategy {
  readonly #unsent = new Map<Profile, { readonly field: Field; readonly value: Json }[]>();

  appeal(profile: Profile, { knowledge: { dictionary } }: Session): number {
    if (dictionary && !this.#unsent.has(profile)) {
      const leaves =
        profile.forms[0]?.root.descendants(300).filter(({ kind, isInPath }) => kind === 'leaf' && !isInPath) ?? [];
      const valuesOf = ({ name }: Field): readonly Json[] => dictionary.valuesFor(profile.endpoint.operation.id, name);
      this.#unsent.set(
        profile,
        leaves.flatMap((field) => valuesOf(field).map((value) => ({ field, value }))),
      );
    }
    return this.#unsent.get(profile)?.length ? 8 : 0;
  }

  async play(profile: Profile, session: Session): Promise<void> {
    const unsent = this.#unsent.get(profile) ?? [];
    for (const { field, value } of unsent.splice(session.random.integer(0, unsent.length - 1), 1)) {
      const intent = { ...reliableIntent(profile, session.random), form: profile.forms[0], presence: field.presence };
      await session.call(profile.endpoint, { ...intent, values: new Map([[field, value]]) });
    }
  }
}
