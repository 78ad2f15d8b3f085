import { type Check, NOTHING, quoted } from './check.ts';
import { asReadBack, ON_STATE, writtenFields } from './read-back.ts';

/** A write that the API refused has changed nothing. */
export const refusedWriteApplied: Check = {
  ...ON_STATE,
  id: 'refused-write-applied',
  judge(visit, trace) {
    const readBack = asReadBack(visit, trace);
    if (readBack?.before === undefined || readBack.write.status < 400 || readBack.write.status >= 500) return NOTHING;
    const { write, before } = readBack;
    const evidence = { cause: 'applied', culprit: write, witnesses: [before] };
    if (
      write.endpoint.role === 'delete' &&
      visit.foundNothing &&
      !write.foundNothing &&
      before.index === write.index - 1
    ) {
      const message = `answers ${write.status}, but the resource is then gone`;
      return [{ ...evidence, message, expectation: { kind: 'status', oneOf: ['2XX'] } }];
    }
    // Only the very value that was sent is proof; a counter may reach a small number by itself.
    const field = writtenFields(readBack, visit).find(
      ({ sent, before: old, after }) =>
        typeof sent !== 'object' &&
        old !== undefined &&
        after === sent &&
        old !== sent &&
        !(typeof old === 'number' && sent === old + 1),
    );
    if (field === undefined) return NOTHING;
    return [
      {
        ...evidence,
        message: `answers ${write.status}, but has changed ${field.key} from ${quoted(field.before)} to ${quoted(field.after)}`,
        expectation: { kind: 'equals', pointer: field.pointer, value: before.referenceTo('response', field.pointer) },
      },
    ];
  },
};
