import { timestamp, type Json, type JsonObject } from '@purekube/core'
import { invalidValue } from '../errors.js'
import { differsOutsideMetadata, objectAt, textAt } from '../json.js'
import type { Resource, Strategy, TypeInfo } from '../resource.js'
import { configMap, secret } from './data.js'
import { endpointSlice } from './endpoint-slice.js'
import { form, selectorForm, storedForm } from './normal-form.js'
import { service } from './service.js'
import { daemonSet, deployment, specChanged } from './workloads.js'

const plain: Strategy = { builtIn: true, normalize: storedForm() }
const withSpec: Strategy = { ...plain, stepsGeneration: specChanged }
const returned: Strategy = { ...plain, returnsDeleted: true }
const rbac: Strategy = { ...plain, names: 'pathSegment', createsOnUpdate: true }

const namespace: Strategy = {
  ...plain,
  names: 'label',
  assign: ({ metadata, ...object }) => ({
    ...object,
    metadata: { ...metadata, labels: { ...metadata.labels, 'kubernetes.io/metadata.name': metadata.name } },
    spec: { finalizers: ['kubernetes'] },
    status: { ...objectAt(object.status), phase: metadata.deletionTimestamp ? 'Terminating' : 'Active' },
  }),
}

function wholeSeconds(time: Json | undefined): Json {
  const milliseconds = Date.parse(textAt(time))
  return Number.isNaN(milliseconds) ? null : timestamp(milliseconds)
}

const eventForm = storedForm({
  omitEmpty: ['reason', 'message', 'type', 'count'],
  defaults: {
    involvedObject: {},
    source: {},
    eventTime: null,
    reportingComponent: '',
    reportingInstance: '',
  },
})

const event: Strategy = {
  builtIn: true,
  names: 'pathSegment',
  createsOnUpdate: true,
  normalize: (object) => ({
    ...eventForm(object),
    firstTimestamp: wholeSeconds(object.firstTimestamp),
    lastTimestamp: wholeSeconds(object.lastTimestamp),
  }),
  validate({ metadata, involvedObject, eventTime }) {
    const subject = textAt(objectAt(involvedObject).namespace)
    if (eventTime || (subject || 'default') === metadata.namespace) return []
    return [invalidValue('involvedObject.namespace', subject, 'does not match event.namespace')]
  },
}

const lease: Strategy = {
  builtIn: true,
  needsVersion: true,
  createsOnUpdate: true,
  normalize: storedForm({ defaults: { spec: {} } }),
  validate({ spec }) {
    const { leaseDurationSeconds: seconds } = objectAt(spec)
    if (typeof seconds !== 'number' || seconds > 0) return []
    return [invalidValue('spec.leaseDurationSeconds', seconds, 'must be greater than 0')]
  },
}

function webhookConfiguration(defaults: JsonObject): Strategy {
  const webhooks = form({
    defaults: {
      failurePolicy: 'Fail',
      matchPolicy: 'Equivalent',
      namespaceSelector: {},
      objectSelector: {},
      timeoutSeconds: 10,
      ...defaults,
    },
    fields: {
      clientConfig: form({ omitEmpty: ['caBundle'], fields: { service: form({ defaults: { port: 443 } }) } }),
      rules: form({ defaults: { scope: '*' } }),
      namespaceSelector: selectorForm,
      objectSelector: selectorForm,
    },
  })
  const normalize = storedForm({ fields: { webhooks } })
  return { builtIn: true, needsVersion: true, normalize, stepsGeneration: differsOutsideMetadata }
}

type Row = readonly [
  kind: string,
  plural: string,
  scope: TypeInfo['scope'],
  strategy: Strategy,
  subresource?: 'status',
]

const KINDS: Readonly<Record<string, readonly Row[]>> = {
  v1: [
    ['ConfigMap', 'configmaps', 'Namespaced', configMap],
    ['Endpoints', 'endpoints', 'Namespaced', { ...plain, createsOnUpdate: true }],
    ['Event', 'events', 'Namespaced', event],
    ['Namespace', 'namespaces', 'Cluster', namespace, 'status'],
    ['Node', 'nodes', 'Cluster', plain, 'status'],
    ['PersistentVolume', 'persistentvolumes', 'Cluster', returned, 'status'],
    ['PersistentVolumeClaim', 'persistentvolumeclaims', 'Namespaced', returned, 'status'],
    ['Pod', 'pods', 'Namespaced', { ...withSpec, returnsDeleted: true }, 'status'],
    ['Secret', 'secrets', 'Namespaced', secret],
    ['Service', 'services', 'Namespaced', service, 'status'],
    ['ServiceAccount', 'serviceaccounts', 'Namespaced', returned],
  ],
  'admissionregistration.k8s.io/v1': [
    [
      'MutatingWebhookConfiguration',
      'mutatingwebhookconfigurations',
      'Cluster',
      webhookConfiguration({ reinvocationPolicy: 'Never' }),
    ],
    [
      'ValidatingWebhookConfiguration',
      'validatingwebhookconfigurations',
      'Cluster',
      webhookConfiguration({}),
    ],
  ],
  'apiextensions.k8s.io/v1': [
    [
      'CustomResourceDefinition',
      'customresourcedefinitions',
      'Cluster',
      { builtIn: true, needsVersion: true, stepsGeneration: specChanged },
      'status',
    ],
  ],
  'apps/v1': [
    ['DaemonSet', 'daemonsets', 'Namespaced', daemonSet, 'status'],
    ['Deployment', 'deployments', 'Namespaced', deployment, 'status'],
    ['ReplicaSet', 'replicasets', 'Namespaced', withSpec, 'status'],
    ['StatefulSet', 'statefulsets', 'Namespaced', withSpec, 'status'],
  ],
  'batch/v1': [
    ['CronJob', 'cronjobs', 'Namespaced', withSpec, 'status'],
    ['Job', 'jobs', 'Namespaced', withSpec, 'status'],
  ],
  'coordination.k8s.io/v1': [['Lease', 'leases', 'Namespaced', lease]],
  'discovery.k8s.io/v1': [['EndpointSlice', 'endpointslices', 'Namespaced', endpointSlice]],
  'networking.k8s.io/v1': [
    ['Ingress', 'ingresses', 'Namespaced', withSpec, 'status'],
    ['NetworkPolicy', 'networkpolicies', 'Namespaced', withSpec],
  ],
  'policy/v1': [
    [
      'PodDisruptionBudget',
      'poddisruptionbudgets',
      'Namespaced',
      { ...withSpec, needsVersion: true },
      'status',
    ],
  ],
  'rbac.authorization.k8s.io/v1': [
    ['ClusterRole', 'clusterroles', 'Cluster', rbac],
    ['ClusterRoleBinding', 'clusterrolebindings', 'Cluster', rbac],
    ['Role', 'roles', 'Namespaced', rbac],
    ['RoleBinding', 'rolebindings', 'Namespaced', rbac],
  ],
  'storage.k8s.io/v1': [['StorageClass', 'storageclasses', 'Cluster', returned]],
}

export const BUILT_IN: readonly Resource[] = Object.entries(KINDS).flatMap(([apiVersion, rows]) =>
  rows.map(([kind, plural, scope, strategy, subresource]) => ({
    type: { apiVersion, kind, plural, scope, statusSubresource: subresource === 'status' },
    strategy,
  })),
)
