import { timestamp, type Json, type JsonObject } from '@purekube/core'
import { builtInKind, builtInKinds } from '@purekube/core/internal/schemas'
import { invalidValue } from '../errors.js'
import { differsOutsideMetadata, objectAt, textAt } from '../json.js'
import type { Resource, Strategy } from '../resource.js'
import { claim } from './claim.js'
import { configMap, secret } from './data.js'
import { disruptionBudget } from './disruption-budget.js'
import { endpointSlice } from './endpoint-slice.js'
import { ingress } from './ingress.js'
import { cronJob, job } from './jobs.js'
import { form, selectorForm, storedForm } from './normal-form.js'
import { pod } from './pod.js'
import { specChanged } from './rules.js'
import { service } from './service.js'
import { statefulSet } from './stateful-set.js'
import { daemonSet, deployment } from './workloads.js'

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

const MODELLED: Readonly<Record<string, Strategy>> = {
  'admissionregistration.k8s.io/v1/MutatingWebhookConfiguration': webhookConfiguration({
    reinvocationPolicy: 'Never',
  }),
  'admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration': webhookConfiguration({}),
  'apps/v1/DaemonSet': daemonSet,
  'apps/v1/Deployment': deployment,
  'apps/v1/StatefulSet': statefulSet,
  'batch/v1/CronJob': cronJob,
  'batch/v1/Job': job,
  'coordination.k8s.io/v1/Lease': lease,
  'discovery.k8s.io/v1/EndpointSlice': endpointSlice,
  'networking.k8s.io/v1/Ingress': ingress,
  'policy/v1/PodDisruptionBudget': disruptionBudget,
  'v1/ConfigMap': configMap,
  'v1/Event': event,
  'v1/Namespace': namespace,
  'v1/PersistentVolumeClaim': claim,
  'v1/Pod': pod,
  'v1/Secret': secret,
  'v1/Service': service,
}

/** The habits of some other kinds. Their content is stored as given. */
const OUTLINED: Readonly<Record<string, Strategy>> = {
  'apiextensions.k8s.io/v1/CustomResourceDefinition': {
    builtIn: true,
    needsVersion: true,
    stepsGeneration: specChanged,
  },
  'apps/v1/ReplicaSet': withSpec,
  'networking.k8s.io/v1/NetworkPolicy': withSpec,
  'rbac.authorization.k8s.io/v1/ClusterRole': rbac,
  'rbac.authorization.k8s.io/v1/ClusterRoleBinding': rbac,
  'rbac.authorization.k8s.io/v1/Role': rbac,
  'rbac.authorization.k8s.io/v1/RoleBinding': rbac,
  'storage.k8s.io/v1/StorageClass': returned,
  'v1/Endpoints': { ...plain, createsOnUpdate: true },
  'v1/Node': plain,
  'v1/PersistentVolume': returned,
  'v1/ServiceAccount': returned,
}

const unknown: Strategy = { builtIn: true, stepsGeneration: differsOutsideMetadata }

export const BUILT_IN: readonly Resource[] = builtInKinds.map(
  ({ apiVersion, kind, plural, scope, hasStatusSubresource }) => ({
    type: { apiVersion, kind, plural, scope, statusSubresource: hasStatusSubresource },
    strategy: MODELLED[`${apiVersion}/${kind}`] ?? OUTLINED[`${apiVersion}/${kind}`] ?? unknown,
  }),
)

/** Whether a kind is built in, and yet gets none of the defaults and checks that a real server has for it. */
export const isUnmodelled = (apiVersion: string, kind: string): boolean =>
  !MODELLED[`${apiVersion}/${kind}`] && builtInKind(apiVersion, kind) !== undefined
