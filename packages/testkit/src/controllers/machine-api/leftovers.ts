import type { Manifest } from '@purekube/core'
import { DaemonSet, Deployment } from '@purekube/core/machine-api'
import * as fc from 'fast-check'
import { configObject, PREVIOUS_RELEASE, RELEASE, usually } from './inputs.js'

export const OPERATOR = { name: 'machine-api' }
export const OWNED = 'machine.openshift.io/owned'

/** Labels, annotations and conditions under this prefix are someone else's. */
export const FOREIGN = 'others.example/'

type Workload = (typeof WORKLOADS)[number]

export const WORKLOADS = [
  { kind: Deployment, name: 'machine-api-controllers', app: 'controller' },
  { kind: DaemonSet, name: 'machine-api-termination-handler', app: 'termination-handler' },
] as const

const LONG_AGO = '2029-01-01T00:00:00Z'
const foreign = { [`${FOREIGN}team`]: 'a' }

function oldWorkload({ kind, name, app }: Workload, namespace: string): fc.Arbitrary<Manifest> {
  const parts = fc.record({
    app: usually(app as string, 'other'),
    mark: usually(OWNED, `${FOREIGN}owned`, 3),
  })
  return parts.map(({ app, mark }) => {
    const labels = { api: 'clusterapi', 'k8s-app': app }
    const template = {
      metadata: { labels },
      spec: { containers: [{ name: 'old', image: 'images.example/old:1' }] },
    }
    const metadata = { name, namespace, labels: foreign, annotations: { [mark]: '' } }
    const spec = { selector: { matchLabels: labels }, template }
    return { apiVersion: kind.apiVersion, kind: kind.kind, metadata, spec }
  })
}

const oldWebhooks = fc.constant<Manifest>({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: { ...OPERATOR, annotations: foreign },
  webhooks: ['validation.machineset.machine.openshift.io', 'retired.machine.openshift.io'].map((name) => ({
    name,
    clientConfig: { service: { namespace: 'old', name: 'old' }, caBundle: 'b2xk' },
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  })),
})

const oldClusterOperator = fc
  .record({ version: fc.constantFrom(PREVIOUS_RELEASE, RELEASE), degraded: usually('False', 'True') })
  .map(({ version, degraded }) => {
    const states = {
      Available: 'True',
      [`${FOREIGN}Audited`]: 'Unknown',
      Progressing: 'False',
      Degraded: degraded,
    }
    const conditions = Object.entries(states).map(([type, status]) => ({
      type,
      status,
      lastTransitionTime: LONG_AGO,
    }))
    const status = { conditions, versions: [{ name: 'operator', version }] }
    return configObject('ClusterOperator', OPERATOR.name, { status })
  })

/** Some of what an earlier release has left. */
export function leftoversIn(namespace: string): fc.Arbitrary<Manifest[]> {
  const all = [oldClusterOperator, oldWebhooks, ...WORKLOADS.map((one) => oldWorkload(one, namespace))]
  const some = fc.tuple(...all.map((one) => fc.option(one, { freq: 2 })))
  return some.map((objects) => objects.filter((one) => one !== null))
}
