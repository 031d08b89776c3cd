import type { Json, JsonObject } from '@purekube/core'

interface Sample {
  schema: JsonObject
  /** Each is created, and written over each stored value. Some must be taken and some refused. */
  values: Json[]
  stored?: Json[]
}

const text = { type: 'string', maxLength: 64 }
const integer = { type: 'integer' }
const object = (properties: JsonObject, more = {}) => ({ type: 'object', properties, ...more })
const list = (items: JsonObject, more = {}) => ({ type: 'array', items, maxItems: 4, ...more })
const set = list(text, { 'x-kubernetes-list-type': 'set' })
const keyed = (v: JsonObject) =>
  list(object({ k: text, v }, { required: ['k'] }), {
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['k'],
  })
const ruled = (schema: JsonObject, rule: string, more = {}) => ({
  ...schema,
  'x-kubernetes-validations': [{ rule, ...more }],
})
const sample = (schema: JsonObject, ...values: Json[]): Sample => ({ schema, values })
const edits = (schema: JsonObject, ...values: Json[]): Sample => ({ schema, values, stored: values })
const format = (name: string, ...values: string[]) =>
  sample({ type: 'string', format: name }, '', 'a', ...values)
const rule = (source: string, ...values: string[]) => sample(ruled(text, source), '', 'a', ...values)
const pair = object({ a: integer, b: integer })
const pairs: Json[] = [{}, { a: 1 }, { b: 1 }, { a: 1, b: 1 }, { a: 2, b: 1 }]
const either = [{ required: ['a'] }, { required: ['b'] }]
const items = (...values: number[]) => values.map((v) => ({ k: `k${Math.abs(v) % 10}`, v }))
const addresses = [
  '1.2.3.4',
  '01.2.3.4',
  '1.2.3',
  '256.1.1.1',
  '::1',
  '::',
  'FE80::1',
  'fe80::1%a',
  '::ffff:1.2.3.4',
  '1:0:0:2:0:0:0:3',
  '127.0.0.2',
]
const ranges = [
  '10.0.0.0/8',
  '10.1.0.1/16',
  '10.0.0.0/33',
  '010.0.0.0/8',
  '10.0.0.0/08',
  '::/0',
  'fd00::/129',
  '10.0.0.0',
]
const urls = [
  'https://a.b:80/c?d#e',
  'HTTPS://u@[::1]:80',
  '/a',
  'a/b',
  'a:b',
  'http://a b',
  'http://a/b c',
  'http://a:b',
  'http://a/%zz',
  'http://',
  '//a',
  '*',
]

export const SAMPLES: Record<string, Sample> = {
  bounds: edits({ ...integer, minimum: 1, maximum: 3, exclusiveMaximum: true }, 0, 1, 2, 3, 1.5, '1'),
  int32: sample({ ...integer, format: 'int32' }, 1, 2 ** 31, 0.5),
  int64: sample(integer, 2 ** 53, 2 ** 62, 1e19, 1e30),
  multiple: sample({ ...integer, multipleOf: 3 }, 0, -3, 4, 9),
  fraction: sample({ type: 'number', multipleOf: 0.1 }, 0.3, 0.35, -0.7, 1.1),
  length: sample({ type: 'string', minLength: 2, maxLength: 3 }, '😀', '😀😀', 'ééé', 'abcd'),
  pattern: sample({ type: 'string', pattern: '(?i)^[[:alpha:]]\\pL.\\z' }, 'Aé😀', 'ab\r', 'ab\n', '1bc'),
  choice: sample({ type: 'string', enum: ['a'], nullable: true }, 'a', 'b', null),
  nulls: sample(list({ ...integer, nullable: true, minimum: 1 }), [null], [0], null),
  nullItems: sample(list(integer), [null], [0]),
  defaults: sample(
    object({
      a: object({ b: { ...integer, default: 1 } }, { default: {} }),
      c: list({ ...integer, default: 2 }),
    }),
    {},
    { a: null, c: [null], x: 1 },
    { a: 1 },
  ),
  counts: sample(
    { type: 'object', additionalProperties: integer, minProperties: 1, maxProperties: 1 },
    ...pairs,
    { a: null },
  ),
  intOrString: sample(
    { 'x-kubernetes-int-or-string': true, anyOf: [integer, { type: 'string' }], pattern: '%$' },
    1,
    '1%',
    '1',
    1.5,
    true,
  ),
  anyOf: edits({ ...pair, anyOf: either }, ...pairs),
  oneOf: sample({ ...pair, oneOf: either }, ...pairs),
  allOf: edits({ ...pair, allOf: [{ properties: { a: { maximum: 1 } } }] }, ...pairs, { a: 2 }),
  not: sample({ ...pair, not: { required: ['a'] } }, ...pairs),
  required: edits({ ...pair, required: ['a'] }, ...pairs, { b: 2 }),
  set: edits(set, ['a', 'b'], ['a', 'a'], ['b', 'b']),
  keyed: edits(
    keyed({ ...integer, minimum: 0 }),
    items(1, -2),
    items(-2, 1),
    items(-2, 3),
    items(1, 11),
    items(-12),
  ),
  atomic: edits(list({ ...integer, minimum: 0 }), [1, -2], [-2, 1], [1]),
  embedded: sample(
    { type: 'object', 'x-kubernetes-embedded-resource': true, 'x-kubernetes-preserve-unknown-fields': true },
    { apiVersion: 'v1', kind: 'A', x: 1 },
    { kind: 'A' },
  ),

  byte: format('byte', 'YQ==', 'YQ', 'YWJj', '-_-_'),
  cidr: format('cidr', ...ranges),
  card: format('creditcard', '4111 1111 1111 1111', '4111111111111112'),
  date: format('date', '2024-02-29', '2023-02-29', '2024-2-1'),
  dateTime: format(
    'date-time',
    '2024-02-29T23:59:59Z',
    '2024-02-29t01:00:00.5+01:00',
    '2024-02-29T24:00:00Z',
    '2024-02-29T01:00:00',
  ),
  duration: format('duration', '0', '1', '1h30m', '-1.5s', '3 days', '1y', 'P1D'),
  email: format('email', 'a@b', 'A <a@b.c>', 'a@', 'a b@c', 'a..b@c'),
  colour: format('hexcolor', '#fff', 'ABCDEF', '#ffff'),
  hostname: format(
    'hostname',
    'a.example',
    'a-b',
    'ab-c',
    'a.b',
    'a.b1',
    '-a.com',
    'é.com',
    'a_b.com',
    '1.2.3.44',
    'a.com.',
    'a.b-c',
    'a-',
  ),
  ipv4: format('ipv4', ...addresses),
  ipv6: format('ipv6', ...addresses),
  isbn: format('isbn', '0321751043', '978-0321751041', '0321751044'),
  mac: format('mac', '00:11:22:33:44:55', '00-11-22-33-44-55-66-77', '0011.2233.4455', '00:11:22:33:44'),
  rgb: format('rgbcolor', 'rgb(0, 10,255)', 'rgb(0,0,256)'),
  ssn: format('ssn', '123-45-6789', '123456789'),
  uri: format('uri', ...urls),
  uuid: format(
    'uuid4',
    '123e4567-e89b-42d3-A456-426614174000',
    '123e4567e89b42d3a456426614174000',
    '123e4567-e89b-12d3-a456-426614174000',
  ),

  compare: edits(ruled(pair, 'self.a <= self.b'), ...pairs),
  guarded: edits(ruled(pair, 'self.?a.orValue(0) * 2 - 1 < (has(self.b) ? self.b + 1 : -(1 - 2))'), ...pairs),
  double: sample(ruled({ type: 'number' }, 'self / 2.0 < 1.0'), 1, 1.5, 2),
  escaped: sample(
    ruled(object({ 'a-b': integer, namespace: integer }), 'self.a__dash__b == self.__namespace__'),
    { 'a-b': 1, namespace: 1 },
    { 'a-b': 1, namespace: 2 },
  ),
  hasNull: sample(
    ruled(object({ a: { ...integer, nullable: true } }), '!has(self.a)'),
    { a: null },
    { a: 1 },
  ),
  typed: sample(
    ruled({ 'x-kubernetes-int-or-string': true }, "type(self) == int ? self > 1 : self == 'a'"),
    1,
    2,
    'a',
    'b',
  ),
  time: sample(
    ruled({ ...text, format: 'date-time' }, "self > timestamp('2020-01-01T00:00:00Z')"),
    '2019-01-01T00:00:00Z',
    '2021-01-01T00:00:00Z',
  ),
  span: edits(
    ruled({ ...text, format: 'duration' }, "self == oldSelf && self >= duration('1m')"),
    '60s',
    '1m',
    '1s',
  ),
  immutable: edits(ruled(pair, 'self == oldSelf'), ...pairs),
  immutableSet: edits(ruled(set, 'self == oldSelf'), ['a', 'b'], ['b', 'a'], ['a']),
  immutableList: edits(ruled(list(text), 'self == oldSelf'), ['a', 'b'], ['b', 'a']),
  immutableKeyed: edits(ruled(keyed(integer), 'self == oldSelf'), items(1, 2), items(2, 1), items(1, 12)),
  growing: edits(keyed(ruled(integer, 'self > oldSelf')), items(1, 12), items(22, 11), items(3)),
  optionalOld: edits(
    ruled(integer, 'oldSelf.hasValue() ? self >= oldSelf.value() : self == 1', { optionalOldSelf: true }),
    1,
    2,
  ),
  ratchetedItems: edits(list(ruled(integer, 'self > 0')), [0, 1], [1, 0], [1]),
  mapKeys: sample(
    ruled(
      { type: 'object', additionalProperties: integer, maxProperties: 4 },
      "self.all(k, k in ['a'] && self[k] == 1) && self != {}",
    ),
    ...pairs,
  ),
  unique: sample(ruled(list(text), 'self.all(x, self.exists_one(y, x == y))'), ['a', 'b'], ['a', 'a']),
  lists: sample(
    ruled(list(integer), 'self.isSorted() && self.sum() < 6 && self.min() < self.max()'),
    [],
    [1, 2],
    [2, 1],
    [3, 4],
    [1],
  ),
  sets: sample(
    ruled(
      list(integer),
      'sets.contains([1, 2, 3], self) && sets.intersects(self, [1]) && !sets.equivalent(self, [1])',
    ),
    [1],
    [1, 2],
    [2],
    [1, 4],
  ),
  matches: rule("self.matches(r'(?i)^\\pL+$') && size(self) < 3", 'É', 'abc', '1'),
  find: rule(
    "self.find('[0-9]+') == '12' && self.replace('a', '$&').findAll('&').size() == 1",
    'a12',
    'a1',
    '12',
  ),
  quantity: rule(
    "isQuantity(self) && quantity(self).add(1).isLessThan(quantity('1Ki')) && quantity(self).compareTo(quantity('500m')) != 0",
    '1k',
    '1023',
    '0.5',
    '1 ',
  ),
  badQuantity: rule('sign(quantity(self)) == 1', '1', '-1'),
  isIP: rule('isIP(self)', ...addresses),
  ip: rule(
    'ip.isCanonical(self) && ip(self).family() == 6 && !ip(self).isLoopback()',
    ...addresses,
    '1:0:0:2::3',
  ),
  isCIDR: rule('isCIDR(self)', ...ranges),
  range: rule(
    "cidr(self) == cidr(self).masked() && cidr(self).containsIP('10.1.2.3') && cidr(self).containsCIDR('10.2.0.0/16')",
    ...ranges,
  ),
  isURL: rule('isURL(self)', ...urls),
  url: rule(
    "url(self).getScheme() == 'https' && url(self).getPort() == '80' && url(self).getHostname() in ['a.b', '::1']",
    ...urls,
  ),
  named: rule('!format.dns1123Subdomain().validate(self).hasValue()', 'a.b', 'A'),
}
