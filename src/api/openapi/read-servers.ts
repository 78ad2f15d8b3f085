import { child, fieldsOf, itemsAt, type Place, textOf, textsOf } from '../json-schema/place.ts';
import type { Reader } from './reader.ts';

/** The addresses under the `servers` of the document, a path or an operation, with their variables filled in. */
export function readServers(owner: Place, reader: Reader): string[] {
  return itemsAt(owner, 'servers').flatMap((server) => {
    const url = textOf(fieldsOf(server).url ?? server.json)?.trim();
    let isComplete = url !== undefined;
    const address = url?.replace(/\{([^{}]*)\}/g, (_, name: string) => {
      const variable = fieldsOf(child(child(server, 'variables'), name));
      const value = textOf(variable.default) ?? textsOf(variable.enum)[0];
      isComplete &&= value !== undefined;
      return value ?? '';
    });
    if (isComplete) return [address || '/'];
    reader.report(server.where, 'The server has no URL, or a variable without a default, and is ignored.');
    return [];
  });
}

/** The addresses that Swagger's `schemes`, `host` and `basePath` make. */
export function readSwaggerServers(root: Place): string[] {
  const fields = fieldsOf(root);
  const basePath = textOf(fields.basePath)?.replace(/^\/*/, '/') ?? '';
  const host = textOf(fields.host)?.replace(/\/+$/, '');
  if (!host) return basePath ? [basePath] : [];
  if (host.includes('://')) return [host + basePath];
  const schemes = textsOf(fields.schemes).filter((scheme) => /^https?$/i.test(scheme));
  if (schemes.length === 0) return [`//${host}${basePath}`];
  return schemes.map((scheme) => `${scheme.toLowerCase()}://${host}${basePath}`);
}
