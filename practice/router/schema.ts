/** An OpenAPI 3.0 schema. One with a title is published under that name in the document's components. */
export interface Schema {
  type: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  title?: string;
  format?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  xml?: { name: string };
  [keyword: string]: unknown;
}

export const STRING: Schema = { type: 'string' };
export const BOOLEAN: Schema = { type: 'boolean' };
export const NUMBER: Schema = { type: 'number' };
export const INT32: Schema = { type: 'integer', format: 'int32' };
export const BINARY: Schema = { type: 'string', format: 'binary' };
export const EMAIL: Schema = { type: 'string', format: 'email', maxLength: 120 };

export function text(minLength: number, maxLength: number): Schema {
  return { type: 'string', minLength, maxLength };
}

export function choice(...values: string[]): Schema {
  return { type: 'string', enum: values };
}

export function list(items: Schema): Schema {
  return { type: 'array', items };
}

export function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  const names = Object.keys(required);
  return { type: 'object', ...(names.length > 0 && { required: names }), properties: { ...required, ...optional } };
}

export function named(title: string, schema: Schema): Schema {
  return { title, ...schema };
}
