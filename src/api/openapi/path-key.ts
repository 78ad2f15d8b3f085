/** What a key of `paths` says. Generators write more in it than the path template that OpenAPI allows. */
export interface PathKey {
  /** A plain template that starts with a slash. */
  readonly path: string;
  readonly placeholders: readonly string[];
  /** From `{?a,b}`, `?a={a}` and `?a=1`; the last has a fixed value. */
  readonly query: readonly { readonly name: string; readonly value?: string }[];
}

const QUERY_TEMPLATE = /\{[?&]([^{}]*)\}/g;
/** Also with an operator, as `{+path}` or `{*rest}`, or a router's pattern, as `{id:[0-9]{4}}`. */
const PLACEHOLDER = /\{[+*]?([^{}:*]+)\*?(?::(?:[^{}]|\{[^{}]*\})*)?\}/g;

export function parsePathKey(key: string): PathKey {
  const templated = [...key.matchAll(QUERY_TEMPLATE)].flatMap(([, names = '']) => names.split(','));
  const plain = key.trim().replace(QUERY_TEMPLATE, '').replace(PLACEHOLDER, '{$1}').replace(/#.*/s, '');
  const [template = '', ...search] = plain.split('?');
  return {
    path: template.startsWith('/') ? template : `/${template}`,
    placeholders: [...new Set([...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name))],
    query: [
      ...templated.map((name) => ({ name: name.replace(/\*$/, '').trim() })),
      ...[...new URLSearchParams(search.join('?'))].map(([name, value]) =>
        value.includes('{') ? { name } : { name, value },
      ),
    ].filter(({ name }) => name !== ''),
  };
}
