import { sharesNoun } from '../../api/id-names.ts';
import type { Json } from '../../api/json.ts';
import { childOf, childPointer, valueAt } from '../../api/pointer.ts';
import type { Field } from '../../learn/field.ts';
import { linkSource } from '../../learn/knowledge.ts';
import type { Choice } from '../../learn/plan.ts';
import { referentOf } from '../../scenario/guard/referents.ts';
import type { Strategy } from './strategy.ts';

/** Sends back a thing as the API showed it, which meets rules that no schema or message spells out. */
export const mirror: Strategy = {
  appeal: ({ endpoint, acceptedPlans }) =>
    endpoint.operation.body === undefined ? 0 : acceptedPlans.length === 0 ? 2 : 0.3,
  async play(profile, session) {
    const { knowledge, random, supplier, parts } = session;
    const { endpoint } = profile;
    const producer = random.weighted(parts.endpoints.all, (other) => {
      const showsIt =
        other.role !== 'delete' && sharesNoun(other.nouns, endpoint.nouns) && knowledge.profileOf(other).successes > 0;
      return showsIt ? (other.role === 'read' ? 1 : 0.3) : 0;
    });
    const need = { pinned: [], callers: [endpoint] };
    const shown = producer && (supplier.recall(producer, need) ?? (await supplier.produce(producer, need)));
    const main = producer && knowledge.outputs.of(producer).find(({ isMain, from }) => isMain && from === 'response');
    const form = profile.chooseForm(random);
    const body = form.root.children.find(({ name }) => name === 'body');
    if (!producer || !shown || !main || !body) return;

    const choices = new Map<Field, Choice>();
    const redraw = new Set<Field>();
    const copy = (field: Field, value: Json | undefined, pointer: string): void => {
      if (value === undefined || value === null || (field.kind === 'leaf') === (typeof value === 'object')) return;
      // A copy needs an identity of its own.
      const kind =
        endpoint.role === 'create' && field.depth === 2 ? referentOf(endpoint, field.pointer)?.kind : undefined;
      if (kind === 'own-name' || kind === 'person') redraw.add(field);
      if (kind !== undefined && kind !== 'thing') return;
      const link = { producer, outputs: [{ from: 'response' as const, pointer }], score: 0.3 };
      choices.set(field, field.kind === 'leaf' ? { source: linkSource(link) } : {});
      for (const child of field.kind === 'variants' ? [] : field.children) {
        const key = field.kind === 'array' ? '0' : child.name;
        copy(child, childOf(value, key), childPointer(pointer, key));
      }
    };
    const holder = main.pointer.slice(0, main.pointer.lastIndexOf('/'));
    const position = String(random.integer(0, 3));
    const sample =
      valueAt(shown.json, holder.replaceAll('*', position)) ?? valueAt(shown.json, holder.replaceAll('*', '0'));
    copy(body, sample, holder);
    const base = { root: form.root, mediaType: form.mediaType, choices };
    if (choices.size > 1)
      await session.call(endpoint, { form, base, redraw, density: 0, pinned: session.instances.along(shown) });
  },
};
