import { expect, test } from 'vitest';
import { Endpoints } from '../../src/api/endpoints.ts';
import { readApi } from '../../src/api/openapi/read-api.ts';
import { documentOf } from '../support/app.ts';

const ROLES = {
  'GET /books/{shelf}/{title}': 'read',
  'POST /me/books': 'create',
  'POST /me/avatar': 'action',
  'POST /books/search': 'read',
  'POST /books/bulk': 'action',
  'POST /books/{shelf}/{title}': 'update',
  'POST /books/{shelf}/{title}/lend': 'action',
  'POST /books/{shelf}/{title}/notes': 'create',
  'PATCH /books/{shelf}/{title}/notes/{id}': 'update',
  'GET /pens/delete/{id}': 'delete',
  'GET /cache/reset': 'action',
  'POST /cache/purge': 'delete',
  'POST /auth/sign-up': 'create',
  'POST /auth/login': 'read',
};
const endpoints = new Endpoints(
  readApi(documentOf(Object.fromEntries(Object.keys(ROLES).map((id) => [id, {}])))).operations,
);

test('each operation gets the role that its method and words suggest', () => {
  expect(Object.fromEntries(endpoints.all.map(({ operation, role }) => [operation.id, role]))).toEqual(ROLES);
});

test('placeholders in a row address one resource, which a POST elsewhere may create', () => {
  const { stops } = endpoints.get('PATCH /books/{shelf}/{title}/notes/{id}').route;
  expect(stops.map(({ resource }) => resource.shape)).toEqual(['/books/{}/{}', '/books/{}/{}/notes/{}']);
  expect(endpoints.get('POST /me/books').creates[0]).toBe(stops[0].resource);
});
