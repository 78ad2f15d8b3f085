import { essenceOf } from '../media-type.ts';
import type { Schema } from '../schema.ts';

export const MEDIA_RANGE = /^[\w*][\w!#$&^.+*-]*\/[\w*][\w!#$&^.+*-]*$/;

const MEMBERS_OF_RANGES = new Map([
  ['application/*+json', 'application/json'],
  ['application/*+xml', 'application/xml'],
  ['multipart/*', 'multipart/form-data'],
  ['text/*', 'text/plain'],
  ['image/*', 'image/png'],
  ['audio/*', 'audio/mpeg'],
  ['video/*', 'video/mp4'],
]);

/** A type that a request can carry. For a range or a malformed type, it is one that suits the schema. */
export function requestMediaType(written: string, schema: Schema): string {
  const essence = essenceOf(written);
  if (MEDIA_RANGE.test(essence) && !essence.includes('*')) return essence;
  const member = MEMBERS_OF_RANGES.get(essence);
  if (member) return member;
  if (essence.includes('json')) return 'application/json';
  if (schema.format === 'binary') return 'application/octet-stream';
  if (hasFiles(schema)) return 'multipart/form-data';
  return schema.types[0] === 'string' && essence !== 'application/*' ? 'text/plain' : 'application/json';
}

export function hasFiles({ properties }: Schema): boolean {
  return [...properties.values()].some((property) => (property.items ?? property).format === 'binary');
}
