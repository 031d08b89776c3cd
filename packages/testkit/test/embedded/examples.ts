import type { JsonObject, Manifest } from '@purekube/core'
import { chance, podTemplate } from './contents.js'

const example = (apiVersion: string, kind: string, content: JsonObject, ...edits: JsonObject[]) => ({
  manifest: { apiVersion, kind, metadata: { name: 'example' }, ...content } satisfies Manifest,
  edits,
})

const selector = { app: 'web' }
const webhooks = [
  {
    name: 'check.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { service: { namespace: 'default', name: 'absent' } },
    rules: [
      { apiGroups: ['example.com'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['gizmos'] },
    ],
  },
]

/** Built-in kinds that the generated operations leave out, each with patches to try, valid or not. */
export const EXAMPLES = [
  example(
    'v1',
    'Service',
    { spec: { selector, ports: [{ port: 80 }] } },
    { spec: { ports: [{ port: 53, protocol: 'UDP', targetPort: 'dns' }] } },
    { spec: { ports: [{ port: 1 }, { port: 2 }] } },
    { spec: { ports: null } },
    { spec: { clusterIP: 'None', clusterIPs: ['None'] } },
  ),
  example('v1', 'Service', { spec: { clusterIP: 'None' } }),
  example('v1', 'Service', { spec: { clusterIP: 'None', selector } }),
  example('v1', 'Service', { spec: { ipFamilies: ['IPv6'], ports: [{ port: 80 }] } }),
  example('v1', 'Service', { spec: { ipFamilyPolicy: 'PreferDualStack', ports: [{ port: 80 }] } }),
  example('v1', 'Service', { spec: { type: 'ExternalName', externalName: 'example.com' } }),
  example(
    'v1',
    'Secret',
    { stringData: { a: 'text' } },
    { stringData: { b: '' } },
    { data: null },
    { type: 'other' },
  ),
  example('v1', 'ServiceAccount', { secrets: [] }, { automountServiceAccountToken: false }),
  example(
    'v1',
    'Event',
    { involvedObject: { kind: 'Node', name: 'a' }, count: 1, firstTimestamp: '2020-01-01T01:00:00.5+01:00' },
    { count: 2, message: '' },
    { involvedObject: { namespace: 'other' } },
  ),
  example(
    'coordination.k8s.io/v1',
    'Lease',
    {},
    { spec: { holderIdentity: '' } },
    { spec: { leaseDurationSeconds: 0 } },
  ),
  example(
    'apps/v1',
    'DaemonSet',
    { spec: { selector: { matchLabels: selector }, template: podTemplate(chance(7)) } },
    { metadata: { annotations: { a: 'b' } } },
    { spec: { minReadySeconds: 5 } },
    { spec: { template: { spec: { priorityClassName: 'high' } } } },
    { spec: { selector: { matchLabels: { tier: 'front' } } } },
  ),
  ...['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'].map((kind) =>
    example('admissionregistration.k8s.io/v1', kind, { webhooks }, { webhooks }, { webhooks: [] }),
  ),
]
