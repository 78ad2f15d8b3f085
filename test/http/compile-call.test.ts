import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readApi } from '../../src/api/openapi/read-api.ts';
import { keepsRoute } from '../../src/http/compile-call.ts';
import { judgeRequest } from '../../src/http/validity.ts';
import {
  binary,
  fileOf,
  headerOf,
  integer,
  listOf,
  objectOf,
  operationOf,
  string,
  wire,
  withBody,
  withParameter,
} from './operations.ts';

const hole = { $hole: 'reference', step: 0, from: 'response', pointer: '/id' };
const FORM = 'application/x-www-form-urlencoded';

describe('styles', () => {
  test.each([
    ['path', undefined, undefined, '/a%20b', '/1,2', '/x,1,y,2'],
    ['path', 'simple', true, '/a%20b', '/1,2', '/x=1,y=2'],
    ['path', 'label', false, '/.a%20b', '/.1,2', '/.x,1,y,2'],
    ['path', 'label', true, '/.a%20b', '/.1.2', '/.x=1.y=2'],
    ['path', 'matrix', false, '/;p=a%20b', '/;p=1,2', '/;p=x,1,y,2'],
    ['path', 'matrix', true, '/;p=a%20b', '/;p=1;p=2', '/;x=1;y=2'],
    ['query', undefined, undefined, '?p=a%20b', '?p=1&p=2', '?x=1&y=2'],
    ['query', 'form', false, '?p=a%20b', '?p=1,2', '?p=x,1,y,2'],
    ['query', 'spaceDelimited', undefined, '?p=a%20b', '?p=1%202', '?p=x%201%20y%202'],
    ['query', 'pipeDelimited', undefined, '?p=a%20b', '?p=1%7C2', '?p=x%7C1%7Cy%7C2'],
    ['query', 'deepObject', true, '?p=a%20b', '?p%5B0%5D=1&p%5B1%5D=2', '?p%5Bx%5D=1&p%5By%5D=2'],
    ['header', undefined, undefined, 'a b', '1,2', 'x,1,y,2'],
    ['header', 'simple', true, 'a b', '1,2', 'x=1,y=2'],
    ['cookie', undefined, undefined, 'p=a%20b', 'p=1; p=2', 'x=1; y=2'],
    ['cookie', 'cookie', false, 'p=a%20b', 'p=1,2', 'p=x,1,y,2'],
  ])('%s, %s, explode %s', (location, style, explode, ...expected) => {
    const operation = withParameter(location, { style, explode, schema: {} });
    const written = ['a b', [1, 2], { x: 1, y: 2 }].map((p) => {
      const request = wire(operation, { [location]: { p } });
      return headerOf(request, 'p') ?? headerOf(request, 'Cookie') ?? request.target.slice('/v1/t'.length);
    });
    expect(written).toEqual(expected);
  });

  test('Swagger 2 has collection formats, and form data even under a JSON consumes', () => {
    const list = (name, collectionFormat) => ({ name, in: 'query', ...listOf(integer), collectionFormat });
    const parameters = [list('a'), list('b', 'tsv'), list('c', 'multi'), { name: 'f', in: 'formData', ...string }];
    const post = { consumes: ['application/json'], parameters, responses: {} };
    const [operation] = readApi({ swagger: '2.0', paths: { '/t': { post } } }).operations;
    const request = wire(operation, { query: { a: [1, 2], b: [1, 2], c: [1, 2] }, body: { f: 'x y' } });
    expect(request).toMatchObject({ target: '/v1/t?a=1,2&b=1%092&c=1&c=2', body: 'f=x%20y' });
    expect(headerOf(request, 'Content-Type')).toBe(FORM);
  });

  test('a content parameter is encoded once, holes included', () => {
    const operation = withParameter('query', { content: { 'application/json': { schema: {} } } });
    const { target } = wire(operation, { query: { p: { a: '5%', b: hole } } }, undefined, () => '"&');
    expect(new URL(target, 'http://example.com').searchParams.get('p')).toBe('{"a":"5%","b":"\\"&"}');
  });

  test('a querystring parameter is the whole query', () => {
    const whole = (mediaType) => withParameter('querystring', { content: { [mediaType]: { schema: {} } } });
    expect(wire(whole(FORM), { query: { p: { a: 1, b: '&' } } }).target).toBe('/v1/t?a=1&b=%26');
    expect(wire(whole('application/json'), { query: { p: [1] } }).target).toBe('/v1/t?%5B1%5D');
  });
});

describe('paths', () => {
  const operation = withParameter('path', { schema: string });

  test.each([undefined, null, '', '.', '..', [], {}, ['..']].map((value) => [value]))('%j gets a stand-in', (p) => {
    expect(keepsRoute(p)).toBe(false);
    expect(wire(operation, { path: p === undefined ? {} : { p } }).target).toBe('/v1/t/_');
  });

  test('separators are encoded', () => {
    expect(['a/../b?c#d', 0, '...', hole].every(keepsRoute)).toBe(true);
    expect(wire(operation, { path: { p: 'a/../b?c#d' } }).target).toBe('/v1/t/a%2F..%2Fb%3Fc%23d');
  });

  test('the template itself is escaped', () => {
    expect(wire(operationOf({}, '/é t'), { query: { a: 1 } }).target).toBe('/v1/%C3%A9%20t?a=1');
  });
});

describe('bodies', () => {
  test('JSON keeps int64, and holds a file as base64', () => {
    const body = { id: 9223372036854775807n, again: hole, file: fileOf('hi'), none: null };
    const request = wire(withBody('application/vnd.thing+json', {}), { body }, undefined, () => -9007199254740993n);
    expect(request.body).toBe('{"id":9223372036854775807,"again":-9007199254740993,"file":"aGk=","none":null}');
    expect(headerOf(request, 'Content-Type')).toBe('application/vnd.thing+json');
  });

  test('a range is sent as a concrete type', () => {
    expect(headerOf(wire(withBody('*/*', objectOf({})), { body: {} }), 'Content-Type')).toBe('application/json');
  });

  test('a form repeats lists and holds objects as JSON, unless told otherwise', () => {
    const operation = withBody(FORM, objectOf({}), { d: { style: 'deepObject' } });
    const { body } = wire(operation, { body: { l: [1, 2], o: { a: 1 }, d: { a: 1 } } });
    expect(body).toBe('l=1&l=2&o=%7B%22a%22%3A1%7D&d%5Ba%5D=1');
  });

  test('multipart names only files, and types its parts', async () => {
    const schema = objectOf({ picture: binary, scans: listOf(binary) });
    const operation = withBody('multipart/form-data', schema, { scans: { contentType: 'application/pdf, text/*' } });
    const body = { title: 'é', meta: { a: 1 }, picture: fileOf([0, 255]), scans: [fileOf('1'), fileOf('2', 'b"\n')] };
    const request = wire(operation, { body });
    const headers = { 'content-type': headerOf(request, 'Content-Type') };
    const form = await new Response(request.body, { headers }).formData();
    expect([form.get('title'), form.get('meta')]).toEqual(['é', '{"a":1}']);
    expect(request.body.toString()).toContain('name="meta"\r\nContent-Type: application/json\r\n');
    expect(form.get('picture')).toMatchObject({ name: 'a.png', type: 'image/png' });
    expect([...new Uint8Array(await form.get('picture').arrayBuffer())]).toEqual([0, 255]);
    expect(form.getAll('scans').map(({ type }) => type)).toEqual(['application/pdf', 'application/pdf']);
  });

  test('XML follows its hints and escapes text', () => {
    const properties = {
      id: { ...string, xml: { attribute: true } },
      tags: { ...listOf({ ...string, xml: { name: 'tag' } }), xml: { wrapped: true } },
      urls: listOf(string),
    };
    const schema = objectOf(properties, { xml: { name: 'pet', prefix: 'p', namespace: 'urn:pets' } });
    const body = { tags: ['<&\0'], id: '"\n', urls: ['a', 'b'], '1 x': true };
    expect(wire(withBody('application/xml', schema), { body }).body).toBe(
      '<?xml version="1.0" encoding="UTF-8"?><p:pet xmlns:p="urn:pets" id="&quot;&#10;">' +
        '<tags><tag>&lt;&amp;\ufffd</tag></tags><urls>a</urls><urls>b</urls><_1_x>true</_1_x></p:pet>',
    );
  });

  test('text and files are sent as they are', () => {
    expect(wire(withBody('text/plain', string), { body: 'a"\n' }).body).toBe('a"\n');
    expect(wire(withBody('image/png', binary), { body: fileOf([0, 200]) }).body).toEqual(Buffer.from([0, 200]));
  });
});

test('Accept lists the documented successes, JSON first', () => {
  const responses = {
    200: { description: '', content: { 'application/xml': {}, 'application/json': {}, 'not a type': {} } },
    400: { description: '', content: { 'application/problem+json': {} } },
  };
  expect(headerOf(wire(operationOf({ responses }), {}), 'Accept')).toBe(
    'application/json, application/xml;q=0.9, */*;q=0.8',
  );
  expect(wire(operationOf({}), {}).headers).toEqual([['Accept', '*/*']]);
});

test('an override changes the wire', () => {
  const operation = withBody('application/json', {});
  const override = { method: 'PUT', contentType: 'a/b;\n', rawBody: '{', rawQuery: 'x=%zz #', accept: 'c/d' };
  expect(wire(operation, { query: { a: 1 }, body: 1 }, override)).toEqual({
    method: 'PUT',
    target: '/v1/things?a=1&x=%zz%20%23',
    headers: [
      ['Accept', 'c/d'],
      ['Content-Type', 'a/b;%0A'],
    ],
    body: '{',
  });
  expect(headerOf(wire(operation, { body: 1 }, { contentType: '' }), 'Content-Type')).toBeUndefined();
});

describe('any input', () => {
  const mediaTypes = ['application/json', FORM, 'multipart/form-data', 'application/xml', 'text/plain', 'image/png'];
  const shapes = [string, listOf(integer), objectOf({ p: listOf(objectOf({})) })];
  const operations = mediaTypes.flatMap((mediaType, index) =>
    shapes.map((schema) => {
      const fields = { explode: index < 3, schema };
      const parameters = [
        { name: 'p', in: 'path', style: ['simple', 'label', 'matrix'][index % 3], ...fields },
        { name: 'p', in: 'query', style: ['form', 'deepObject', 'pipeDelimited'][index % 3], ...fields },
        { name: 'p', in: 'header', ...fields },
        { name: 'p', in: 'cookie', style: ['form', 'cookie'][index % 2], ...fields },
      ];
      return operationOf({ parameters, requestBody: { content: { [mediaType]: { schema } } } }, '/t/{p}/end');
    }),
  );
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('', '.', '..', '/', '\ud800', ' a\r\nb: c ', '__proto__', 'Content-Length', 'p'),
  );
  const scalar = fc.oneof(text, fc.double(), fc.bigInt(), fc.constantFrom(null, true));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.constantFrom(hole, fileOf([0])),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const place = fc.oneof(fc.record({ p: value }), value);
  const inputs = fc.record({ path: place, query: place, header: place, cookie: place, body: place });

  test('gives legal HTTP on the same route, which can be judged', () => {
    const property = fc.property(fc.constantFrom(...operations), inputs, scalar, (operation, given, filling) => {
      const request = wire(operation, given, undefined, () => filling);
      expect(request.target).toMatch(/^\/v1\/t\/(?!\.{0,2}\/)[^/?]+\/end(\?.*)?$/);
      expect(request.target).toMatch(/^[!"$-~]+$/);
      for (const header of request.headers)
        expect(header.join('\n')).toMatch(/^(?!content-length)[\w!%'*.~-]+\n[ -~]*$/i);
      const { verdict, violations } = judgeRequest(operation, request, '/v1');
      expect(verdict === 'invalid').toBe(violations.length > 0);
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test('may be nested to any depth', () => {
    let p = [];
    for (let depth = 0; depth < 20_000; depth++) p = depth % 2 === 0 ? [p] : { p };
    for (const operation of operations.filter((_, index) => index % 3 === 2)) {
      const request = wire(operation, { path: { p }, query: { p }, header: { p }, body: { p } });
      expect(request.body.length).toBeGreaterThan(40_000);
      expect(judgeRequest(operation, request, '/v1').verdict).not.toBe('valid');
    }
  });
});
