import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { discoverProblems } from '../../src/api/discover-problems.ts';
import { readApi } from '../../src/api/openapi/read-api.ts';
import { childPointer, withValueAt } from '../../src/api/pointer.ts';

const string = { type: 'string' };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ content: { 'application/json': { schema } } });
const read = (paths, rest = {}) => readApi({ openapi: '3.0.3', paths, ...rest });
const swagger = (paths, rest = {}) => readApi({ swagger: 2, paths, ...rest });
const posted = (operation, rest) => read({ '/a': { post: operation } }, rest).operations[0];
const swaggerPosted = (operation, rest) => swagger({ '/a': { post: operation } }, rest).operations[0];
const names = ({ parameters }) => parameters.map((parameter) => `${parameter.in} ${parameter.name}`);
const mediaTypes = ({ body }) => body.contents.map(({ mediaType }) => mediaType);

describe('paths', () => {
  test('hold operations of every method, and nothing else', () => {
    const item = { summary: '', parameters: [], 'x-a': {}, get: {}, query: {}, additionalOperations: { COPY: {} } };
    const api = read({ 'x-note': { get: {} }, '/a': item, '/b': null }, { openapi: '3.2.0' });
    expect([api.operations.map(({ id }) => id), api.problems]).toEqual([['GET /a', 'QUERY /a', 'COPY /a'], []]);
    expect(readApi({ openapi: '3.1.0' }).operations).toEqual([]);
  });

  test('give one required parameter for each placeholder', () => {
    const parameters = ['user.id', 'gone'].map((name) => ({ name, in: 'path', schema: { type: 'integer' } }));
    const api = read({ '/{user.id}/{file}.{ext}': { get: { parameters } } });
    expect(api.operations[0].parameters.map((one) => [one.name, one.required, ...one.schema.types])).toEqual([
      ['user.id', true, 'integer'],
      ['file', true, 'string'],
      ['ext', true, 'string'],
    ]);
    expect(api.problems).toHaveLength(4);
  });

  test('may have more than a path in their keys', () => {
    const keys = ['/a{?page,size}', '/b#one', '/b#two', '/c?kind=x&q={q}', 'd/{id:[0-9]{2}}/{+rest}'];
    const { operations } = read(Object.fromEntries(keys.map((key) => [key, { get: {} }])));
    expect(operations.map((operation) => [operation.id, operation.path, ...names(operation)])).toEqual([
      ['GET /a', '/a', 'query page', 'query size'],
      ['GET /b', '/b'],
      ['GET /b#two', '/b'],
      ['GET /c', '/c', 'query kind', 'query q'],
      ['GET /d/{id}/{rest}', '/d/{id}/{rest}', 'path id', 'path rest'],
    ]);
    expect(operations[3].parameters[0]).toMatchObject({ required: true, schema: { enum: ['x'] } });
  });
});

describe('parameters', () => {
  test("of an operation replace the path's, and carry their own notes", () => {
    const own = { name: 'x-id', in: 'header', description: 'Own', examples: { a: { value: 0 } }, schema: ref('Id') };
    const item = { parameters: [{ name: 'X-Id', in: 'header' }], get: { parameters: [own] } };
    const [{ parameters }] = read({ '/a': item }, { components: { schemas: { Id: { default: 1 } } } }).operations;
    expect(parameters).toMatchObject([{ name: 'x-id', schema: { name: 'Id', description: 'Own', examples: [0, 1] } }]);
  });

  test('leave out credentials, managed headers and illegal names', () => {
    const headers = ['authorization', 'Accept', 'Content-Type', 'Content-Length', 'Host', 'x-key', 'a b', 'key'];
    const parameters = [
      ...headers.map((name) => ({ name, in: 'header' })),
      { name: 'key', in: 'query' },
      { in: 'query' },
    ];
    const securitySchemes = {
      a: { type: 'apiKey', in: 'header', name: 'X-Key' },
      b: { type: 'apiKey', in: 'query', name: 'key' },
    };
    const api = read({ '/a': { get: { parameters } } }, { components: { securitySchemes } });
    expect(names(api.operations[0])).toEqual(['header key']);
    expect(api.problems.map(({ message }) => message)).toEqual([
      'The parameter has no name, and is left out.',
      '"a b" is not a legal name for a header, and is left out.',
    ]);
  });

  test.each([
    [{ in: 'query' }, { style: 'form', explode: true }],
    [
      { in: 'header', style: 'form' },
      { style: 'simple', explode: false },
    ],
    [
      { in: 'query', style: 'pipeDelimited' },
      { style: 'pipeDelimited', explode: false },
    ],
    [
      { in: 'cookie', style: 'cookie' },
      { style: 'cookie', explode: true },
    ],
    [
      { in: 'query', ...json(string) },
      { mediaType: 'application/json', schema: { types: ['string'] } },
    ],
    [
      { in: 'querystring', ...json({}) },
      { in: 'query', wholeQuery: true, mediaType: 'application/json' },
    ],
  ])('%j is written as %j', (parameter, expected) => {
    expect(posted({ parameters: [{ name: 'a', ...parameter }] }).parameters).toMatchObject([expected]);
  });

  test.each([
    [undefined, 'form', false],
    ['multi', 'form', true],
    ['ssv', 'spaceDelimited', false],
    ['tsv', 'tabDelimited', false],
    ['pipes', 'pipeDelimited', false],
  ])('collectionFormat %s becomes a style', (collectionFormat, style, explode) => {
    const parameter = { name: 'a', in: 'query', type: 'array', items: string, collectionFormat, 'x-example': ['b'] };
    expect(swaggerPosted({ parameters: [parameter] }).parameters).toMatchObject([
      { style, explode, schema: { examples: [['b']], items: { types: ['string'] } } },
    ]);
  });
});

describe('bodies', () => {
  test.each([
    ['*/*', {}, 'application/json'],
    ['json', {}, 'application/json'],
    ['', {}, 'application/json'],
    ['application/*+json', string, 'application/json'],
    ['*/*', string, 'text/plain'],
    ['*/*', { format: 'binary' }, 'application/octet-stream'],
    ['*/*', { properties: { a: { format: 'binary' } } }, 'multipart/form-data'],
    ['image/*', {}, 'image/png'],
    ['Application/HAL+JSON; charset=utf-8', {}, 'application/hal+json'],
  ])('"%s" of %j is sent as %s', (written, schema, sent) => {
    expect(mediaTypes(posted({ requestBody: { content: { [written]: { schema } } } }))).toEqual([sent]);
  });

  test('put the likeliest type first, and stay on a GET', () => {
    const content = { 'application/xml': {}, '*/*': {}, 'application/json': {} };
    const [operation] = read({ '/a': { get: { requestBody: { content } } } }).operations;
    expect(mediaTypes(operation)).toEqual(['application/json', 'application/xml']);
  });

  test('say how the fields of a form are written', () => {
    const encoding = { a: { contentType: 'image/png, image/gif' }, b: { explode: false } };
    const { body } = posted({ requestBody: { content: { 'multipart/form-data': { encoding } } } });
    expect([...body.contents[0].encoding.values()]).toEqual([
      { contentType: 'image/png' },
      { style: 'form', explode: false },
    ]);
  });

  test("come from Swagger's body and form parameters", () => {
    const field = { name: 'a', in: 'formData', type: 'integer', required: true, description: 'A' };
    const form = swaggerPosted({ parameters: [field] }, { consumes: ['application/json'] });
    expect([mediaTypes(form), form.parameters, form.body.required]).toEqual([
      ['application/x-www-form-urlencoded'],
      [],
      true,
    ]);
    expect(form.body.contents[0].schema.properties.get('a')).toMatchObject({ types: ['integer'], description: 'A' });
    expect(form.body.contents[0].schema.validate({}, 'request')).toMatchObject([{ keyword: 'required', at: '/a' }]);
    expect(mediaTypes(swaggerPosted({ parameters: [{ ...field, type: 'file' }] }))).toEqual(['multipart/form-data']);
    expect(mediaTypes(swaggerPosted({ parameters: [field], consumes: ['multipart/form-data'] }))).toEqual([
      'multipart/form-data',
    ]);
    expect(mediaTypes(swaggerPosted({ parameters: [{ name: 'b', in: 'body', schema: string }] }))).toEqual([
      'application/json',
    ]);
  });
});

describe('responses', () => {
  test('have a status, contents and headers', () => {
    const found = { schema: string, headers: { 'X-Total': { type: 'integer' } } };
    const { responses } = swaggerPosted({
      produces: ['Text/*'],
      responses: { 200: found, '4xx': {}, default: null, 'x-a': {} },
    });
    expect(responses).toMatchObject([
      {
        status: '200',
        contents: [{ mediaType: 'text/*' }],
        headers: [{ name: 'x-total', schema: { types: ['integer'] } }],
      },
      { status: '4XX', contents: [] },
      { status: 'default', contents: [] },
    ]);
  });

  test('have links, by id or by reference', () => {
    const links = {
      a: { $ref: '#/components/links/Read' },
      b: { operationRef: '#/paths/~1a~1%7Bid%7D/get', parameters: { 'path.id': '$request.body#/name' } },
      c: { operationId: 'read', parameters: { id: '$request.query.q' } },
      d: { operationId: 'none' },
    };
    const components = { links: { Read: { operationId: 'read', parameters: { id: '$response.body#/id' } } } };
    const api = read(
      { '/a': { post: { responses: { 201: { links } } } }, '/a/{id}': { get: { operationId: 'read' } } },
      { components },
    );
    expect(api.operations[0].responses[0].links.map((link) => Object.values(link).join(' '))).toEqual([
      'GET /a/{id} id response /id',
      'GET /a/{id} id request /body/name',
      'GET /a/{id} id request /query/q',
    ]);
  });
});

describe('references', () => {
  const schemas = {
    Alias: ref('User'),
    User: { type: 'object', properties: { boss: ref('Alias'), name: { type: 'string' }, lost: ref('None') } },
    Loop: ref('Loop'),
    'Page«a/b»': string,
  };
  const bodySchema = (schema, openapi = '3.0.3') =>
    posted({ requestBody: json(schema) }, { openapi, components: { schemas } }).body.contents[0].schema;

  test('may be chained and cyclic, and keep the place of their target', () => {
    const user = bodySchema(ref('Alias'));
    expect(user.properties.get('boss')).toBe(user);
    expect(user.validate({ boss: { name: 1 }, lost: 1 }, 'request')).toEqual([
      {
        keyword: 'type',
        at: '/boss/name',
        where: '#/components/schemas/User/properties/name',
        message: 'must be string',
        value: 1,
      },
    ]);
  });

  test('apply the keywords beside them only from 3.1 on', () => {
    const beside = { ...ref('User'), required: ['name'] };
    expect([bodySchema(beside).required.size, bodySchema(beside, '3.1.0').required.size]).toEqual([0, 1]);
    expect(bodySchema({ ...beside, nullable: true })).toMatchObject({ name: 'User', types: ['object', 'null'] });
  });

  test.each(['User', '#/definitions/User', '#/components/schemas/Page«a/b»'])('%s is understood', ($ref) => {
    expect(bodySchema({ $ref }).types).toHaveLength(1);
  });

  test.each([ref('None'), ref('Loop'), { $ref: '' }])('%j costs only the operations that need it', (broken) => {
    const api = read(
      {
        '/parameter': { get: { parameters: [broken] } },
        '/body': { post: { requestBody: broken } },
        '/schema': { post: { requestBody: { required: true, ...json(broken) } } },
        '/response': { get: { responses: { 200: json(broken), 404: broken } } },
      },
      { components: { schemas } },
    );
    expect(api.problems.flatMap(({ skipped }) => skipped ?? [])).toEqual([
      'GET /parameter',
      'POST /body',
      'POST /schema',
    ]);
    expect(api.operations[0].responses.map(({ contents }) => contents[0].schema.validate(1, 'response'))).toEqual([
      [],
      [],
    ]);
  });
});

test('flaws in schemas are repaired, and noted with their places on first use', () => {
  const properties = {
    a: { required: true, description: null },
    b: { pattern: 5 },
    c: { not: ref('None') },
    d: 'string',
  };
  const api = read(
    { '/a': { post: { requestBody: json(ref('A')) } } },
    { components: { schemas: { A: { properties } } } },
  );
  expect(api.problems).toHaveLength(1);
  discoverProblems(api);
  expect(api.problems.map(({ where }) => where.replace('#/components/schemas/A/properties/', '')).sort()).toEqual([
    'a',
    'b',
    'c/not',
    'd',
  ]);
  expect(api.operations[0].body.contents[0].schema.validate({ b: '', c: 1, d: 1 }, 'request')).toMatchObject([
    { at: '/a' },
  ]);
});

test('servers have their variables filled in, wherever they are', () => {
  const servers = [
    { url: 'http://{host}/v1', variables: { host: { default: 'api.test' } } },
    { url: '/{none}' },
    { url: '/v2' },
  ];
  const api = read(
    { '/a': { servers: [{ url: '/path' }], get: {}, put: { servers: [{ url: '/own' }] } } },
    { servers },
  );
  expect([api.servers, api.operations.map(({ server }) => server)]).toEqual([
    ['http://api.test/v1', '/v2'],
    ['/path', '/own'],
  ]);
});

test.each([
  [{}, []],
  [{ basePath: 'v1' }, ['/v1']],
  [{ host: 'api.test', basePath: '/v1' }, ['//api.test/v1']],
  [{ host: 'api.test', schemes: ['https', 'ws', 'http'] }, ['https://api.test', 'http://api.test']],
])("Swagger's %j gives the servers %j", (rest, servers) => {
  expect(swagger({}, rest).servers).toEqual(servers);
});

test('an operation is secured unless credentials are optional', () => {
  const item = { get: {}, put: { security: [] }, post: { security: [{ key: [] }, {}] } };
  const { operations } = read({ '/a': item }, { security: [{ key: [] }] });
  expect(operations.map(({ secured }) => secured)).toEqual([true, false, false]);
});

test('no damage to a document makes reading it throw', () => {
  const parameter = {
    name: 'id',
    in: 'path',
    schema: { type: 'array', items: ref('A'), enum: [1] },
    examples: { a: { value: 1 } },
  };
  const response = {
    ...json(ref('A')),
    headers: { a: { schema: string } },
    links: { a: { operationId: 'a', parameters: { id: '$request.path.id' } } },
  };
  const A = {
    allOf: [{ required: ['a'], properties: { a: { pattern: 'a', minimum: 1, multipleOf: 2, xml: { name: 'a' } } } }],
    oneOf: [ref('B'), { patternProperties: { a: string }, additionalProperties: false, dependencies: { a: ['b'] } }],
    discriminator: { propertyName: 'a', mapping: { b: 'B' } },
  };
  const whole = {
    servers: [{ url: '/{a}', variables: { a: { default: 'a' } } }],
    security: [{ a: [] }],
    paths: {
      '/a/{id}': {
        parameters: [parameter],
        post: { operationId: 'a', tags: ['a'], requestBody: json(ref('A')), responses: { 200: response } },
        put: { consumes: ['a/b'], parameters: [{ name: 'a', in: 'formData', type: 'array', items: string }] },
      },
    },
    components: {
      schemas: { A, B: { not: { required: ['b'] }, prefixItems: [string] } },
      securitySchemes: { a: { in: 'query', name: 'a' } },
    },
  };
  const pointersIn = (value, at) =>
    Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, member]) => [
      childPointer(at, key),
      ...pointersIn(member, childPointer(at, key)),
    ]);
  const junk = fc.constantFrom(
    undefined,
    null,
    true,
    false,
    0,
    -1,
    2n ** 64n,
    '',
    '%',
    [],
    [null],
    {},
    { $ref: '#' },
    { $ref: 5 },
    ref('A'),
  );
  const damage = fc.array(fc.tuple(fc.constantFrom(...pointersIn(whole, '')), junk), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(damage, fc.constantFrom('2.0', '3.0.0', '3.1.0'), (changes, openapi) => {
      let document = { ...whole, openapi };
      for (const [pointer, value] of changes) document = withValueAt(document, pointer, value);
      const api = readApi(document);
      discoverProblems(api);
      expect(api.operations.filter(({ id }) => api.problems.some(({ skipped }) => skipped === id))).toEqual([]);
    }),
    { seed: 1, numRuns: 800 },
  );
});
