import { readApi } from '../../src/api/openapi/read-api.ts';
import { compileCall } from '../../src/http/compile-call.ts';
import { fillTemplate } from '../../src/http/template.ts';

export const string = { type: 'string' };
export const integer = { type: 'integer' };
export const binary = { type: 'string', format: 'binary' };
export const listOf = (items) => ({ type: 'array', items });
export const objectOf = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const fileOf = (bytes, name = 'a.png') => ({
  $file: name,
  mediaType: 'image/png',
  base64: Buffer.from(bytes).toString('base64'),
});

export function operationOf(fields, path = '/things', method = 'post') {
  const operation = { responses: { 200: { description: 'Done' } }, ...fields };
  const paths = { [path]: { [method]: operation } };
  return readApi({ openapi: '3.2.0', info: { title: 'Things', version: '1' }, paths }).operations[0];
}

/** An operation whose one parameter is named `p`. */
export function withParameter(location, fields) {
  return operationOf({ parameters: [{ name: 'p', in: location, ...fields }] }, location === 'path' ? '/t/{p}' : '/t');
}

export function withBody(mediaType, schema, encoding) {
  return operationOf({ requestBody: { required: true, content: { [mediaType]: { schema, encoding } } } });
}

export function wire(operation, inputs, override, valueOf = () => null) {
  return fillTemplate(compileCall(operation, { operation: operation.id, inputs, override }, '/v1'), valueOf);
}

export function headerOf(request, name) {
  return request.headers.find(([other]) => other === name)?.[1];
}
