import { entriesAt, fieldsOf, type Place, textOf } from '../json-schema/place.ts';
import type { DeclaredLink, Operation } from '../operation.ts';
import { childPointer } from '../pointer.ts';
import type { Reader } from './reader.ts';

export type LinkTarget = Pick<Operation, 'id' | 'name' | 'where' | 'parameters'>;

/** The links whose values come whole from the request or the response's body. */
export function readLinks(response: Place, targets: readonly LinkTarget[], reader: Reader): DeclaredLink[] {
  return [...entriesAt(response, 'links'), ...entriesAt(response, 'x-links')].flatMap(([, entry]) => {
    const link = reader.references.follow(entry);
    const target = link && targetOf(link, targets, reader);
    if (!link || !target) return [];
    return entriesAt(link, 'parameters').flatMap(([written, { json, where }]) => {
      const parameter = target.parameters.find(({ name, in: location }) =>
        [name, `${location}.${name}`].includes(written),
      );
      if (!parameter) reader.report(where, `${target.id} has no parameter "${written}", so the link is ignored.`);
      const source = sourceOf(textOf(json) ?? '');
      return parameter && source ? [{ operation: target.id, parameter: parameter.name, ...source }] : [];
    });
  });
}

function targetOf(link: Place, targets: readonly LinkTarget[], reader: Reader): LinkTarget | undefined {
  const { operationId, operationRef } = fieldsOf(link);
  const name = textOf(operationId);
  const where = typeof operationRef === 'string' ? reader.references.find(operationRef, link)?.where : undefined;
  const target = targets.find((operation) =>
    name === undefined ? operation.where === where : operation.name === name,
  );
  if (!target) reader.report(link.where, 'The link names no usable operation, and is ignored.');
  return target;
}

function sourceOf(written: string): Pick<DeclaredLink, 'from' | 'pointer'> | undefined {
  const expression = written.replace(/^\{([^{}]*)\}$/, '$1');
  const [, side, pointer = ''] = /^\$(request|response)\.body(?:#(\/.*)?)?$/.exec(expression) ?? [];
  if (side)
    return side === 'response' ? { from: 'response', pointer } : { from: 'request', pointer: `/body${pointer}` };
  const [, location, name = ''] = /^\$request\.(path|query|header)\.(.+)$/.exec(expression) ?? [];
  return location ? { from: 'request', pointer: childPointer(`/${location}`, name) } : undefined;
}
