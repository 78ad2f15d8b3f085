import { isObject, type Json } from '../json.ts';
import { textOf } from '../json-schema/place.ts';
import { UsageError } from '../usage-error.ts';

const SUPPORTED = ['2.0', '3.0', '3.1', '3.2'] as const;

/** The major and minor version of an OpenAPI document. Anything else is refused. */
export function versionOf(document: Json): (typeof SUPPORTED)[number] {
  const written = isObject(document)
    ? textOf(document.openapi ?? document.swagger ?? document.swaggerVersion)
    : undefined;
  if (written === undefined) {
    throw new UsageError('The schema is not an OpenAPI document: it has no "openapi" or "swagger" version at its top.');
  }
  // YAML reads an unquoted 2.0 as the number 2.
  const [major, minor = '0'] = written.trim().split('.');
  const version = SUPPORTED.find((supported) => supported === `${major}.${minor}`);
  if (version) return version;
  throw new UsageError(
    `The schema's version, ${JSON.stringify(written.slice(0, 20))}, is not supported. Use Swagger 2.0 or OpenAPI 3.0 to 3.2.`,
  );
}
