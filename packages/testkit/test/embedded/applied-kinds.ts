import type { JsonObject, Manifest } from '@purekube/core'
import { seededRandom } from '../../src/simulation/random.js'

const text = { type: 'string' }
const object = (properties: JsonObject, more: JsonObject = {}) => ({ type: 'object', properties, ...more })
const keyed = (keys: string[], items: JsonObject) => ({
  type: 'array',
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': keys,
  items,
})

const define = (kind: string, openAPIV3Schema: JsonObject, subresources?: JsonObject): Manifest => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.example.com` },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema }, subresources }],
  },
})

/** A Gizmo has every merge marker, and a Blob keeps whatever it is given. */
export const appliedCrds = [
  define(
    'Gizmo',
    object({
      spec: object({
        size: { type: 'integer', default: 1 },
        note: { type: 'string', nullable: true },
        limits: object({ cpu: text, memory: text }),
        selector: object({ a: text, b: text }, { 'x-kubernetes-map-type': 'atomic' }),
        weights: { type: 'object', additionalProperties: { type: 'integer' } },
        args: { type: 'array', items: text },
        tags: { type: 'array', 'x-kubernetes-list-type': 'set', items: text },
        ports: keyed(
          ['protocol', 'port'],
          object(
            { port: { type: 'integer' }, protocol: { type: 'string', default: 'TCP' }, name: text },
            { required: ['port'] },
          ),
        ),
        free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
      }),
      status: object({
        phase: text,
        observedGeneration: { type: 'integer' },
        conditions: keyed(['type'], object({ type: text, status: text }, { required: ['type'] })),
      }),
    }),
    { status: {} },
  ),
  define('Blob', { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }),
]

/** Makes up bodies from so few values that managers often meet. */
export function bodies({ one, maybe, some }: Dice) {
  const word = () => one(['a', 'b'])
  const words = () => ({ a: maybe(word), b: maybe(word) })
  const free = () => ({ x: maybe(() => one([1, 'a', [1], [2], words(), { deep: words() }])), y: maybe(word) })
  const conditions = () => some(['Ready', 'Done']).map((type) => ({ type, status: one(['True', 'False']) }))
  const container = (name: string) => ({
    name,
    image: word(),
    args: maybe(() => some(['a', 'b'])),
    env: maybe(() => some(['A', 'B', 'C']).map((name) => ({ name, value: maybe(() => one(['a', ''])) }))),
    ports: maybe(() =>
      some([80, 81]).map((containerPort) => ({ containerPort, protocol: maybe(() => 'TCP') })),
    ),
    resources: maybe(() => ({ limits: maybe(() => ({ cpu: one(['0.5', '500m', '1']) })) })),
  })
  const kinds: Record<string, [apiVersion: string, content: () => JsonObject]> = {
    Gizmo: [
      'example.com/v1',
      () => ({
        spec: maybe(() => ({
          size: maybe(() => one([1, 2])),
          note: maybe(() => one(['a', null])),
          limits: maybe(() => ({ cpu: maybe(word), memory: maybe(word) })),
          selector: maybe(words),
          weights: maybe(() => ({ a: maybe(() => one([1, 2])), b: maybe(() => 1) })),
          args: maybe(() => some(['a', 'b'])),
          tags: maybe(() => some(['a', 'b', '<c>'])),
          ports: maybe(() =>
            some([1, 2, 3, 4]).map((port) => ({
              port,
              protocol: maybe(() => one(['TCP', 'UDP'])),
              name: maybe(word),
            })),
          ),
          free: maybe(free),
        })),
        status: maybe(() => ({ phase: maybe(word), conditions: maybe(conditions) })),
      }),
    ],
    Blob: ['example.com/v1', () => ({ spec: maybe(free), status: maybe(free) })],
    ConfigMap: ['v1', () => ({ data: maybe(words) })],
    Secret: ['v1', () => ({ data: maybe(() => ({ a: maybe(() => 'YQ==') })), stringData: maybe(words) })],
    Service: [
      'v1',
      () => ({
        spec: {
          selector: maybe(words),
          ports: [80, ...some([81, 82])].map((port) => ({
            port,
            name: `p${port}`,
            targetPort: maybe(() => 8080),
          })),
        },
      }),
    ],
    Deployment: [
      'apps/v1',
      () => ({
        spec: {
          replicas: maybe(() => one([0, 2])),
          selector: { matchLabels: { app: 'a' } },
          template: {
            metadata: { labels: { app: 'a' }, annotations: maybe(words) },
            spec: { containers: ['main', ...some(['x', 'y'])].map(container) },
          },
        },
        status: maybe(() => ({ replicas: maybe(() => one([1, 2])) })),
      }),
    ],
  }
  return Object.entries(kinds).map(([kind, [apiVersion, content]]) => ({
    type: { apiVersion, plural: `${kind.toLowerCase()}s`, namespace: 'default' },
    body: (name: string) => ({
      apiVersion,
      kind,
      metadata: { name, labels: maybe(words), finalizers: maybe(() => some(['a.io/a', 'a.io/b'])) },
      ...content(),
    }),
  }))
}

export type Dice = ReturnType<typeof dice>

export function dice(seed: number) {
  const random = seededRandom(seed)
  return {
    one: <const T>(items: readonly T[]) => items[Math.floor(random() * items.length)] as T,
    maybe: <T>(make: () => T) => (random() < 0.6 ? make() : undefined),
    /** In any order. */
    some: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, rank: random() }))
        .filter(({ rank }) => rank < 0.6)
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  }
}
