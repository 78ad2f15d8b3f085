import { isObject, type Json } from '../src/api/json.ts';
import type { Header } from '../src/http/exchange.ts';

const AUTHORIZATIONS = [
  'Bearer dummy',
  `Basic ${btoa('dummy:dummy')}`,
  'Digest username="d", realm="d", nonce="d", uri="d", response="d"',
];

/** Gives a request every API key that the document names, once with each kind of Authorization header. */
export function dummyCredentials(
  document: Json,
): <T extends { readonly target: string; readonly headers: readonly Header[] }>(request: T) => T[] {
  const schemes = field(field(document, 'components'), 'securitySchemes') ?? field(document, 'securityDefinitions');
  const keys = Object.values(isObject(schemes) ? schemes : {}).filter((scheme) => field(scheme, 'type') === 'apiKey');
  const namesIn = (place: string): string[] =>
    keys.flatMap((key) => {
      const name = field(key, 'name');
      return field(key, 'in') === place && typeof name === 'string' ? name : [];
    });
  const query = namesIn('query').map((name) => `${encodeURIComponent(name)}=dummy`);
  return (request) =>
    AUTHORIZATIONS.map((authorization) => {
      const headers: Header[] = [
        ...request.headers,
        ...namesIn('cookie').map((name): Header => ['Cookie', `${name}=dummy`]),
      ];
      for (const name of ['Authorization', ...namesIn('header')]) {
        if (!headers.some(([sent]) => sent.toLowerCase() === name.toLowerCase())) headers.push([name, authorization]);
      }
      const separator = request.target.includes('?') ? '&' : '?';
      return {
        ...request,
        headers,
        target: query.length === 0 ? request.target : request.target + separator + query.join('&'),
      };
    });
}

function field(value: Json | undefined, name: string): Json | undefined {
  return isObject(value) ? value[name] : undefined;
}
