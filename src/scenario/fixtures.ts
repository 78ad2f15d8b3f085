import { unescape } from 'node:querystring';
import { addressOf, type Resource } from '../api/resources.ts';
import { UsageError } from '../api/usage-error.ts';

/** An existing resource that the user lends to the run: its children may change, but it may not. */
export interface Fixture {
  readonly path: string;
  readonly resource: Resource;
  readonly address: string;
  /** One for each placeholder up to the resource's own. */
  readonly values: readonly string[];
}

/** Reads a path such as `/projects/42`, as the schema would write it. */
export function parseFixture(path: string, resources: readonly Resource[]): Fixture {
  const literalLength = ({ shape }: Resource): number => shape.replaceAll('{}', '').length;
  for (const resource of resources.toSorted((one, other) => literalLength(other) - literalLength(one))) {
    const pattern = resource.shape.replace(/[\\^$.*+?()[\]|]/g, '\\$&').replaceAll('{}', '([^/{}]+)');
    const values = new RegExp(`^${pattern}/?$`)
      .exec(path)
      ?.slice(1)
      .map((value) => unescape(value));
    if (values) return { path, resource, address: addressOf(resource, values), values };
  }
  throw new UsageError(
    `The fixture ${path} matches no resource in the schema. Give a path with its ids filled in and without the base path.`,
  );
}
