import { isObject, type Json } from '../api/json.ts';

/** Binary content as plain data: the value of a `format: binary` input. */
export type FileValue = {
  /** The file's name. */
  $file: string;
  mediaType: string;
  base64: string;
};

export function isFile(value: Json | undefined): value is FileValue {
  return isObject(value) && typeof value.$file === 'string' && typeof value.base64 === 'string';
}
