import { refuse } from './refusal.ts';
import { type Api, partsOf, type Route } from './route.ts';
import { object, type Schema } from './schema.ts';

export interface Match {
  route: Route;
  path: Record<string, string>;
  pathSchema: Schema;
  querySchema: Schema;
}

export function routeMatcher(api: Api): (method: string, pathname: string) => Match {
  const entries = api.routes.map((route) => {
    const { method, template } = partsOf(route);
    return {
      route,
      method,
      pattern: new RegExp(`^${api.basePath}${template.replaceAll(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
      querySchema: object({}, route.query),
    };
  });
  const pathSchema = object({}, api.pathParameters);

  return (method, pathname) => {
    for (const entry of entries) {
      const found = entry.method === method && entry.pattern.exec(pathname);
      if (found) return { route: entry.route, path: decoded(found.groups), pathSchema, querySchema: entry.querySchema };
    }
    const allowed = entries.filter(({ pattern }) => pattern.test(pathname)).map((entry) => entry.method);
    if (allowed.length === 0) refuse(404, 'No such route');
    return refuse(405, 'The route does not support this method', { allow: allowed.join(', ') });
  };
}

function decoded(segments: Record<string, string> = {}): Record<string, string> {
  try {
    return Object.fromEntries(Object.entries(segments).map(([name, text]) => [name, decodeURIComponent(text)]));
  } catch {
    return refuse(400, 'The path has a malformed percent-encoding');
  }
}
