import type { JsonObject } from '@purekube/core'

/** A merge patch, and the status that it gets. */
type Case = readonly [code: number, patch: JsonObject]

export interface Cases {
  readonly apiVersion: string
  readonly kind: string
  readonly base: JsonObject
  /** Each is laid over the base, and created. */
  readonly creations: readonly Case[]
  /** Each is sent to a fresh copy of the base. */
  readonly edits: readonly Case[]
  readonly status?: JsonObject
}

const labels = { app: 'a' }
const main = { name: 'main', image: 'store:1' }
const container = (fields: JsonObject) => ({ containers: [{ ...main, ...fields }] })
const named = (name: string) => ({ metadata: { name } })
const claimSpec = (storage: string | number) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage } },
})
const claims = (storage: string | number) => [{ metadata: { name: 'data' }, spec: claimSpec(storage) }]
const inSpec = (cases: readonly Case[]) => cases.map(([code, spec]): Case => [code, { spec }])

const POD_SPECS: readonly Case[] = [
  [
    200,
    container({ resources: { limits: { cpu: 0.5, memory: '1024Mi' } }, args: [], tty: false, unknown: 1 }),
  ],
  [
    200,
    container({
      image: 'store',
      resources: { requests: { cpu: '0.0001' } },
      env: [{ name: 'A', value: '' }],
    }),
  ],
  [200, { ...container({ ports: [{ containerPort: 80, name: 'http' }] }), hostNetwork: true }],
  [
    200,
    {
      ...container({ volumeMounts: [{ name: 'v', mountPath: '/v', readOnly: false }] }),
      volumes: [{ name: 'v' }],
    },
  ],
  [200, { serviceAccountName: 'a', automountServiceAccountToken: false, terminationGracePeriodSeconds: 0 }],
  [200, { tolerations: [{ operator: 'Exists' }], initContainers: [{ ...main, name: 'first' }] }],
  [400, container({ resources: { limits: { memory: '1GB' } } })],
  [400, container({ env: [{ name: 'A', value: 1 }] })],
  [422, { containers: [] }],
  [422, { containers: [main, main] }],
  [422, { initContainers: [main] }],
  [422, container({ image: '' })],
  [422, container({ name: '' })],
  [422, container({ name: 'Main' })],
  [422, container({ imagePullPolicy: 'Sometimes' })],
  [422, container({ ports: [{ containerPort: 70_000 }] })],
  [422, container({ ports: [{ containerPort: 80, name: 'a-name-too-long-for-a-port' }] })],
  [422, container({ volumeMounts: [{ name: 'missing', mountPath: '/v' }] })],
  [422, container({ resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } })],
  [422, container({ readinessProbe: { periodSeconds: 1 } })],
  [
    422,
    container({ env: [{ name: 'A', value: 'a', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }] }),
  ],
  [422, { volumes: [{ name: 'v', emptyDir: {}, secret: { secretName: 's' } }] }],
  [422, { nodeSelector: { a: 'not a value' } }],
]
const TEMPLATES: readonly Case[] = [
  ...POD_SPECS.map(([code, spec]): Case => [code, { template: { spec } }]),
  [422, { template: { metadata: { labels: { long: 'a'.repeat(64) } } } }],
]
const newImage = { template: { spec: container({ image: 'store:2' }) } }
const jobSpec = { template: { spec: { ...container({}), restartPolicy: 'Never' } } }
const workload = {
  selector: { matchLabels: labels },
  template: { metadata: { labels }, spec: container({}) },
}
const backend = (port: JsonObject) => ({ service: { name: 'web', port } })
const route = (fields: JsonObject) => ({
  rules: [
    {
      host: '*.example.com',
      http: { paths: [{ path: '/', pathType: 'Prefix', backend: backend({ name: 'http' }), ...fields }] },
    },
  ],
})

export const CASES: readonly Cases[] = [
  {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    base: { spec: workload },
    creations: inSpec(TEMPLATES),
    edits: inSpec([
      [200, newImage],
      [422, { template: { spec: { restartPolicy: 'Never' } } }],
    ]),
  },
  {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    base: { spec: { ...workload, serviceName: 'peers', volumeClaimTemplates: claims('1024Mi') } },
    creations: [
      [422, named('a.b')],
      ...inSpec([
        ...TEMPLATES,
        [200, { replicas: 0, serviceName: null, updateStrategy: { type: 'RollingUpdate' }, ordinals: {} }],
        [200, { template: { spec: container({ volumeMounts: [{ name: 'data', mountPath: '/data' }] }) } }],
        [422, { selector: { matchLabels: { app: 'b' } } }],
        [422, { selector: null }],
        [422, { replicas: -1 }],
        [422, { serviceName: 'a.b' }],
        [422, { updateStrategy: { type: 'OnDelete', rollingUpdate: { partition: 1 } } }],
        [422, { volumeClaimTemplates: [{ metadata: { name: 'data' } }] }],
      ]),
    ],
    edits: inSpec([
      [200, newImage],
      [200, { replicas: 3, minReadySeconds: 5, revisionHistoryLimit: 2, ordinals: { start: 1 } }],
      [200, { persistentVolumeClaimRetentionPolicy: { whenScaled: 'Delete' } }],
      [200, { volumeClaimTemplates: claims('1Gi') }],
      [200, { volumeClaimTemplates: claims(2 ** 30) }],
      [422, { volumeClaimTemplates: claims('2Gi') }],
      [422, { serviceName: 'other' }],
      [422, { podManagementPolicy: 'Parallel' }],
      [422, { selector: { matchLabels: { b: 'c' } }, template: { metadata: { labels: { b: 'c' } } } }],
    ]),
    status: { replicas: 1, readyReplicas: 0, observedGeneration: 1 },
  },
  {
    apiVersion: 'batch/v1',
    kind: 'Job',
    base: { spec: jobSpec },
    creations: [
      [200, named('a'.repeat(63))],
      [422, named('a'.repeat(64))],
      [200, { metadata: { labels } }],
      ...inSpec([
        ...TEMPLATES,
        [
          200,
          { parallelism: 2, backoffLimit: 0, ttlSecondsAfterFinished: 0, template: { metadata: { labels } } },
        ],
        [200, { completionMode: 'Indexed', completions: 2, backoffLimitPerIndex: 1 }],
        [200, { ...workload, manualSelector: true }],
        [200, { suspend: true }],
        [422, workload],
        [422, { manualSelector: true }],
        [422, { completionMode: 'Indexed', parallelism: 2 }],
        [422, { template: { spec: { restartPolicy: null } } }],
        [422, { template: { metadata: { labels: { 'job-name': 'other' } } } }],
      ]),
    ],
    edits: inSpec([
      [200, { parallelism: 3, suspend: true, backoffLimit: 1, ttlSecondsAfterFinished: 5 }],
      [422, newImage],
      [422, { template: { metadata: { annotations: labels } } }],
      [422, { template: { spec: { nodeSelector: labels } } }],
      [422, { completions: 2 }],
      [422, { selector: null }],
    ]),
    status: { failed: 0, ready: 0 },
  },
  {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    base: { spec: { schedule: '@daily', jobTemplate: { spec: jobSpec } } },
    creations: [
      [200, named('a'.repeat(52))],
      [422, named('a'.repeat(53))],
      ...inSpec([
        [200, { schedule: '*/5 1-3,7 ? jan MON-fri', successfulJobsHistoryLimit: 0 }],
        ...['', '* * * *', '60 * * * *', '* * * * 7', 'TZ=UTC * * * * *'].map((schedule): Case => [
          422,
          { schedule },
        ]),
        [422, { concurrencyPolicy: 'Sometimes' }],
        [422, { jobTemplate: { spec: { selector: { matchLabels: labels } } } }],
        [422, { jobTemplate: { spec: { template: { spec: container({ image: '' }) } } } }],
      ]),
    ],
    edits: inSpec([
      [200, { jobTemplate: { spec: newImage } }],
      [200, { suspend: true }],
      [422, { schedule: 'often' }],
    ]),
    status: { lastScheduleTime: '2026-01-01T01:00:00+01:00', active: [] },
  },
  {
    apiVersion: 'v1',
    kind: 'Pod',
    base: { spec: container({}) },
    creations: inSpec([...POD_SPECS, [200, { schedulingGates: [{ name: 'a' }], enableServiceLinks: false }]]),
    edits: inSpec([
      [200, container({ image: 'store:2' })],
      [200, { activeDeadlineSeconds: 5 }],
      [200, { tolerations: null, priority: null }],
      [422, container({ args: ['a'] })],
      [422, container({ resources: { requests: { cpu: 1 } } })],
      [422, { containers: [main, { ...main, name: 'second' }] }],
      [422, { nodeName: 'a' }],
      [422, { nodeSelector: labels }],
      [422, { schedulingGates: [{ name: 'b' }] }],
    ]),
    status: { phase: 'Running', qosClass: null, conditions: [{ type: 'Ready', status: 'True', reason: '' }] },
  },
  {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    base: { spec: claimSpec('2048Mi') },
    creations: inSpec([
      [200, { ...claimSpec(1.5), storageClassName: '' }],
      [422, claimSpec(0)],
      [422, { resources: null }],
      [422, { accessModes: [] }],
      [422, { accessModes: ['Sometimes'] }],
    ]),
    edits: inSpec([
      [200, claimSpec(2 ** 31)],
      [200, { volumeName: 'a', storageClassName: 'a' }],
      [422, claimSpec('3Gi')],
      [422, claimSpec('1Gi')],
      [422, { accessModes: ['ReadWriteMany'] }],
    ]),
    status: { capacity: { storage: '2048Mi' } },
  },
  {
    apiVersion: 'v1',
    kind: 'Secret',
    base: { stringData: { a: 'é' }, immutable: true },
    creations: [
      [200, { data: { a: 'YQ==', b: '' }, immutable: false, unknown: 1 }],
      [200, { type: 'kubernetes.io/tls', stringData: { 'tls.crt': '', 'tls.key': '' } }],
      [400, { data: { b: 'not base64' } }],
      [422, { type: 'kubernetes.io/tls' }],
      [422, { stringData: { 'not a key': '' } }],
    ],
    edits: [
      [200, { stringData: { a: 'é' }, metadata: { labels } }],
      [422, { stringData: { a: 'b' } }],
      [422, { immutable: false }],
      [422, { type: 'other' }],
    ],
  },
  {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    base: { spec: { minAvailable: 0, selector: { matchLabels: labels } } },
    creations: [
      [200, named('Any_Name')],
      ...inSpec([
        [200, { minAvailable: '50%', selector: { matchLabels: null } }],
        [422, { maxUnavailable: 1 }],
        [422, { minAvailable: '1' }],
        [422, { minAvailable: '101%' }],
        [422, { minAvailable: -1 }],
        [422, { selector: { matchExpressions: [{ key: 'a', operator: 'In' }] } }],
      ]),
    ],
    edits: inSpec([
      [200, { minAvailable: null, maxUnavailable: 1 }],
      [200, { selector: null }],
      [422, { maxUnavailable: 0 }],
    ]),
    status: { expectedPods: 1, observedGeneration: 0 },
  },
  {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    base: { spec: route({}) },
    creations: inSpec([
      [200, { rules: [], defaultBackend: backend({ number: 80, name: '' }), tls: [{ hosts: [] }] }],
      [200, route({ path: '', pathType: 'ImplementationSpecific' })],
      [422, { rules: [] }],
      [422, { rules: [{ host: '10.0.0.1' }] }],
      [422, { rules: [{ host: 'A_b' }] }],
      [422, route({ pathType: undefined })],
      [422, route({ path: 'relative' })],
      [422, route({ backend: backend({}) })],
      [422, route({ backend: backend({ name: 'http', number: 80 }) })],
    ]),
    edits: inSpec([
      [200, { ingressClassName: 'a' }],
      [422, { rules: null }],
    ]),
    status: { loadBalancer: { ingress: [{ ip: '10.0.0.1', hostname: '' }] } },
  },
]
