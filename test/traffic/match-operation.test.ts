import { expect, test } from 'vitest';
import { operationMatcher } from '../../src/traffic/match-operation.ts';

const operations = [
  'GET /',
  'GET /users/{id}',
  'DELETE /users/{name}',
  'GET /users/me',
  'GET /users/',
  'GET /users/{id}/keys',
  'GET /users/{id}.{format}',
  'GET /café',
].map((id) => ({ id, method: id.split(' ')[0], path: id.split(' ')[1] }));
const match = operationMatcher(operations, '/v1/');

test.each([
  ['GET', '/v1/', 'GET /'],
  ['GET', '/v1/users/me?x=/y', 'GET /users/me'],
  ['GET', '/v1/users/a%2Fb%', 'GET /users/{id}'],
  ['DELETE', '/v1/users/me', 'DELETE /users/{name}'],
  ['GET', '/v1/users/me/keys', 'GET /users/{id}/keys'],
  ['GET', '/v1/users/7.json', 'GET /users/{id}.{format}'],
  ['GET', '/v1/users/7.', 'GET /users/{id}'],
  ['GET', '/v1/users/', 'GET /users/'],
  ['GET', '/v1/caf%C3%A9', 'GET /café'],
  ['GET', '/v1/users//keys', undefined],
  ['PUT', '/v1/users/7', undefined],
  ['GET', '/users/7', undefined],
])('%s %s is for %s', (method, target, id) => {
  expect(match(method, target)?.id).toBe(id);
});
