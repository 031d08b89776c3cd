import type { JsonObject } from '@purekube/core'
import { textAt } from '../json.js'
import { form, type Normalize } from './normal-form.js'
import { canonicalQuantity } from './quantity.js'

const quantities: Normalize = (amounts) =>
  Object.fromEntries(Object.entries(amounts).map(([name, amount]) => [name, canonicalQuantity(amount)]))

const httpGet = form({ omitEmpty: ['path', 'host', 'scheme'], defaults: { path: '/', scheme: 'HTTP' } })
const hook = form({ fields: { httpGet } })

const PROBE_DEFAULTS = { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }
const probe = form({
  omitEmpty: ['initialDelaySeconds', ...Object.keys(PROBE_DEFAULTS)],
  defaults: PROBE_DEFAULTS,
  fields: { httpGet, grpc: form({ defaults: { service: '' } }) },
})

const fieldSource = form({
  fields: {
    fieldRef: form({ defaults: { apiVersion: 'v1' } }),
    resourceFieldRef: form({ defaults: { divisor: '0' } }),
  },
})

function pullPolicyOf({ image }: JsonObject): string {
  const [name = '', digest] = textAt(image).split('@')
  const tag = /:([^/]+)$/.exec(name)?.[1] ?? (digest ? '' : 'latest')
  return tag === 'latest' ? 'Always' : 'IfNotPresent'
}

const container = form({
  omitEmpty: [
    'workingDir',
    'imagePullPolicy',
    'terminationMessagePath',
    'terminationMessagePolicy',
    'stdin',
    'tty',
  ],
  defaults: (given) => ({
    imagePullPolicy: pullPolicyOf(given),
    resources: {},
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
  }),
  fields: {
    env: form({ omitEmpty: ['value'], fields: { valueFrom: fieldSource } }),
    ports: form({ omitEmpty: ['name', 'hostPort', 'protocol'], defaults: { protocol: 'TCP' } }),
    resources: form({
      omitEmpty: ['limits', 'requests'],
      fields: { limits: quantities, requests: quantities },
    }),
    volumeMounts: form({ omitEmpty: ['readOnly', 'subPath'] }),
    lifecycle: form({ fields: { postStart: hook, preStop: hook } }),
    livenessProbe: probe,
    readinessProbe: probe,
    startupProbe: probe,
  },
})

const FILE_MODE = { defaultMode: 0o644 }
const projection = form({
  fields: {
    serviceAccountToken: form({ defaults: { expirationSeconds: 3600 } }),
    downwardAPI: form({ fields: { items: fieldSource } }),
  },
})
const volume = form({
  defaults: (given) => (Object.keys(given).length === 1 ? { emptyDir: {} } : {}),
  fields: {
    configMap: form({ defaults: FILE_MODE }),
    secret: form({ defaults: FILE_MODE }),
    downwardAPI: form({ defaults: FILE_MODE, fields: { items: fieldSource } }),
    projected: form({ defaults: FILE_MODE, fields: { sources: projection } }),
    hostPath: form({ defaults: { type: '' } }),
  },
})

const podSpec = form({
  omitEmpty: [
    ...['nodeSelector', 'nodeName', 'priorityClassName', 'serviceAccount', 'serviceAccountName'],
    ...['hostNetwork', 'hostPID', 'hostIPC', 'dnsPolicy', 'restartPolicy', 'schedulerName'],
  ],
  defaults: ({ serviceAccount }) => ({
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    terminationGracePeriodSeconds: 30,
    serviceAccountName: serviceAccount,
  }),
  fields: {
    containers: container,
    initContainers: container,
    volumes: volume,
    tolerations: form({ omitEmpty: ['key', 'operator', 'value', 'effect'] }),
  },
})

/** `serviceAccount` is an old name, which the server keeps equal to the new one. */
const withAlias = (spec: JsonObject): JsonObject =>
  spec.serviceAccountName ? { ...spec, serviceAccount: spec.serviceAccountName } : spec

export const podTemplate = form({
  defaults: { metadata: {}, spec: {} },
  fields: {
    metadata: form({ omitEmpty: ['labels', 'annotations'] }),
    spec: (spec) => withAlias(podSpec(spec)),
  },
})
