import { apiGroup, type Admission, type Conversion } from '@purekube/core'
import type { JsonObject, LabelSelector, Manifest } from '@purekube/core'
import { apiVersionsOf } from '@purekube/core/internal/model'
import { isBuiltIn } from '@purekube/core/internal/shapes'
import { admissionPath, CONVERSION_PATH, PHASES, type Phase } from '../../runtime/webhooks/paths.js'

/** How an API server reaches the webhooks. */
export interface WebhookEndpoint {
  clientConfig(path: string): JsonObject
  /** For each object that holds a `clientConfig`. */
  readonly annotations?: Readonly<Record<string, string>>
  /** Where the operator's Pods run. */
  readonly namespace?: string
}

const KINDS = { mutate: 'MutatingWebhookConfiguration', validate: 'ValidatingWebhookConfiguration' }

const NAME_LABEL = 'kubernetes.io/metadata.name'

/** Were their objects reviewed, an operator that is down could keep itself or the cluster from coming back. */
function sparing(selector: LabelSelector = {}, own: string | undefined): LabelSelector {
  const { matchLabels, matchExpressions = [] } = selector
  const named = matchExpressions
    .filter(({ key, operator }) => key === NAME_LABEL && operator === 'In')
    .flatMap(({ values = [] }) => values)
    .concat(matchLabels?.[NAME_LABEL] ?? [])
  const vital = new Set(['kube-system', 'kube-node-lease', ...(own === undefined ? [] : [own])])
  const values = [...vital].filter((name) => !named.includes(name))
  if (values.length === 0) return selector
  return {
    ...selector,
    matchExpressions: [...matchExpressions, { key: NAME_LABEL, operator: 'NotIn', values }],
  }
}

function webhook(admission: Admission, phase: Phase, endpoint: WebhookEndpoint): JsonObject {
  const { kind, name, operations, objectSelector, timeoutSeconds } = admission
  const group = apiGroup(kind.apiVersion)
  const apiVersions = apiVersionsOf(kind).flatMap((one) => one.split('/').slice(-1))
  const namespaceSelector = isBuiltIn(kind)
    ? sparing(admission.namespaceSelector, endpoint.namespace)
    : admission.namespaceSelector
  // No selector spares a Node, and the operator's Pods need one to run on.
  const isNode = kind.apiVersion === 'v1' && kind.kind === 'Node'
  return {
    name: [name, kind.kind.toLowerCase(), apiVersions[0], group || 'core'].filter(Boolean).join('.'),
    clientConfig: endpoint.clientConfig(admissionPath(admission, phase)),
    rules: [
      {
        apiGroups: [group],
        apiVersions,
        resources: [kind.plural],
        operations: operations.filter((one) => phase === 'validate' || one !== 'DELETE'),
      },
    ],
    ...(namespaceSelector && { namespaceSelector }),
    ...(objectSelector && { objectSelector }),
    failurePolicy: admission.failurePolicy ?? (isNode ? 'Ignore' : 'Fail'),
    ...(timeoutSeconds && { timeoutSeconds }),
    matchPolicy: 'Equivalent',
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  }
}

/** The mutating and the validating configuration, where there is something to put in them. */
export function webhookConfigurations(
  admissions: readonly Admission[],
  metadata: { readonly name: string; readonly labels?: Readonly<Record<string, string>> },
  endpoint: WebhookEndpoint,
): Manifest[] {
  const { annotations } = endpoint
  return PHASES.map((phase) => ({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: KINDS[phase],
    metadata: { ...metadata, ...(annotations && { annotations }) },
    webhooks: admissions.filter((one) => phase in one).map((one) => webhook(one, phase, endpoint)),
  })).filter(({ webhooks }) => webhooks.length > 0)
}

/** The CRDs, of which those that have a conversion name its webhook. */
export function withConversions(
  crds: readonly Manifest[],
  conversions: readonly Conversion[],
  endpoint: WebhookEndpoint,
): Manifest[] {
  const converted = conversions.map(({ hub }) => `${hub.plural}.${apiGroup(hub.apiVersion)}`)
  return crds.map((crd) => (converted.includes(crd.metadata.name) ? withConversion(crd, endpoint) : crd))
}

function withConversion(crd: Manifest, endpoint: WebhookEndpoint): Manifest {
  const annotations = { ...crd.metadata.annotations, ...endpoint.annotations }
  const webhook = { conversionReviewVersions: ['v1'], clientConfig: endpoint.clientConfig(CONVERSION_PATH) }
  return {
    ...crd,
    metadata: { ...crd.metadata, ...(Object.keys(annotations).length > 0 && { annotations }) },
    spec: { ...(crd.spec as JsonObject), conversion: { strategy: 'Webhook', webhook } },
  }
}
