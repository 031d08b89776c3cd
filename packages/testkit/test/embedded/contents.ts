import type { Json, JsonObject } from '@purekube/core'

/** Seeded choices. */
export function chance(seed: number) {
  let state = seed
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647
  const pick = <const T extends readonly unknown[]>(...options: T) =>
    options[Math.floor(next() * options.length)] as T[number]
  const sometimes = <const T extends Json[]>(...options: T) => (next() < 0.35 ? pick(...options) : undefined)
  /** For what the server refuses, so that most requests get through. */
  const rarely = <const T extends Json[]>(...options: T) => (next() < 0.025 ? pick(...options) : undefined)
  return { next, pick, sometimes, rarely }
}

export type Chance = ReturnType<typeof chance>

const custom = ({ pick, sometimes, rarely }: Chance): JsonObject => ({
  spec: pick(true, true, true, false)
    ? {
        size: rarely(-1, 'big', 1.5) ?? sometimes(1, 2, null),
        colour: rarely('blue') ?? sometimes('red', 'green', null),
        note: sometimes('hello', null),
        port: rarely(true) ?? sometimes(80, 'http'),
        limits: sometimes({}, { cpu: '2' }, { cpu: null, unknown: 1 }, null),
        weights: sometimes({}, { a: 1 }, { a: null, b: 2 }),
        free: sometimes({}, { any: { thing: [1, null] } }, { any: null }),
        parts:
          rarely([{}], [{ name: 'A1' }], [null]) ??
          sometimes(
            [],
            [
              { name: 'a', unknown: 1 },
              { name: 'b', spare: true },
            ],
            null,
          ),
        unknown: sometimes(1),
      }
    : sometimes(null),
  status:
    rarely({ ready: 'yes' }) ??
    sometimes({}, { ready: true }, { ready: false, phase: 'Old', unknown: 1 }, null),
  unknown: sometimes('field'),
})

const configMap = ({ sometimes, rarely }: Chance): JsonObject => ({
  data: rarely({ 'not a key': '' }) ?? sometimes({}, { a: '1' }, { a: '2', b: '' }, null),
  immutable: rarely(true),
})

const endpointSlice = ({ sometimes, rarely }: Chance): JsonObject => ({
  addressType: rarely('IPv6', 'IPv5') ?? 'IPv4',
  endpoints:
    rarely([{ addresses: [] }], [{ addresses: ['127.0.0.1'] }], [{ addresses: ['fd00::1'] }]) ??
    sometimes(
      [],
      null,
      [{ addresses: ['10.0.0.1'] }],
      [{ addresses: ['10.0.0.2'], conditions: { ready: false, serving: null } }],
    ),
  ports:
    rarely([{ port: 1 }, { port: 2 }], [{ name: 'Web', port: 1 }], [{ port: 1, protocol: 'ICMP' }]) ??
    sometimes([], null, [{ port: 80 }], [{ name: 'dns', port: 53, protocol: 'UDP' }, { name: 'web' }]),
})

export const podTemplate = ({ pick, sometimes, rarely }: Chance): JsonObject => ({
  metadata: { labels: { app: 'web', tier: 'front' }, annotations: sometimes({}, { a: 'b' }) },
  spec: {
    serviceAccountName: sometimes('runner'),
    hostPID: sometimes(false, true),
    nodeSelector: sometimes({}, { disk: 'ssd' }),
    tolerations: sometimes([], [{ key: '', operator: 'Exists' }]),
    volumes: sometimes(
      [{ name: 'a' }, { name: 'b', secret: { secretName: 's' } }, { name: 'c', hostPath: { path: '/c' } }],
      [
        { name: 'a', configMap: { name: 'c' } },
        { name: 'b', projected: { sources: [{ serviceAccountToken: { path: 't' } }] } },
      ],
    ),
    containers: rarely([], [{ name: 'main' }]) ?? [
      {
        name: 'main',
        image: pick('web', 'web:latest', 'web:1', 'localhost:5000/web', `web@sha256:${'0'.repeat(64)}`),
        args: sometimes([], ['']),
        env: sometimes(
          [],
          [{ name: 'A', value: '' }],
          [{ name: 'B', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
        ),
        ports: sometimes([{ containerPort: 80 }]),
        readinessProbe: sometimes(
          { httpGet: { port: 80 } },
          { exec: { command: ['true'] }, periodSeconds: 0 },
        ),
        resources: sometimes(
          { limits: {} },
          {
            requests: {
              cpu: pick('0.5', 2, '1000m', '0.0001', '1500m'),
              memory: pick('1.5Gi', '1024Mi', '1000k', '0.5Ki', '1024', '0'),
            },
          },
        ),
      },
    ],
  },
})

const deployment = (dice: Chance): JsonObject => ({
  spec: {
    replicas: dice.rarely(-1) ?? dice.sometimes(0, 1, 3, null),
    selector: dice.rarely({ matchLabels: { tier: 'front' } }, { matchLabels: { app: 'db' } }) ?? {
      matchLabels: { app: 'web' },
    },
    strategy: dice.sometimes(
      {},
      { type: 'RollingUpdate', rollingUpdate: { maxSurge: 2 } },
      { type: 'Recreate', rollingUpdate: null },
    ),
    template: podTemplate(dice),
  },
  status: dice.sometimes({}, { replicas: 0 }, { replicas: 2, observedGeneration: 1 }),
})

export const KINDS = [
  { apiVersion: 'example.com/v1', kind: 'Widget', plural: 'widgets', content: custom },
  { apiVersion: 'example.com/v1', kind: 'Gadget', plural: 'gadgets', content: custom },
  { apiVersion: 'example.com/v1', kind: 'Planet', plural: 'planets', content: custom },
  { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', content: configMap },
  {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    plural: 'endpointslices',
    content: endpointSlice,
  },
  { apiVersion: 'apps/v1', kind: 'Deployment', plural: 'deployments', content: deployment },
] as const
