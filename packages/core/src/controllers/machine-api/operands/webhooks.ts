import type { JsonObject } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { traitsOf } from '../config/platforms.js'
import type { MutatingWebhookConfiguration, ValidatingWebhookConfiguration } from '../kinds.js'
import { MACHINE_WEBHOOKS, METAL3_WEBHOOKS } from '../names.js'
import type { Operand } from './types.js'

export type Phase = 'validating' | 'mutating'

/** The kinds whose webhooks one Service serves. Its validating and its mutating configuration share a name. */
interface Family {
  readonly name: string
  readonly service: string
  readonly group: string
  readonly kinds: readonly string[]
  /** What the names of its webhooks end in. */
  readonly domain: string
  readonly operations: Readonly<Record<Phase, readonly string[]>>
}

const MACHINES: Family = {
  name: MACHINE_WEBHOOKS,
  service: 'machine-api-operator-webhook',
  group: 'machine.openshift.io',
  kinds: ['machine', 'machineset'],
  domain: 'machine.openshift.io',
  operations: { validating: ['CREATE', 'UPDATE'], mutating: ['CREATE'] },
}

const METAL3: Family = {
  name: METAL3_WEBHOOKS,
  service: 'machine-api-operator-machine-webhook',
  group: 'infrastructure.cluster.x-k8s.io',
  kinds: ['metal3remediation', 'metal3remediationtemplate'],
  domain: 'k8s.io',
  operations: { validating: ['CREATE', 'UPDATE'], mutating: ['CREATE', 'UPDATE'] },
}

const PHASES = {
  validating: { prefix: 'validation', verb: 'validate', fields: {} },
  mutating: { prefix: 'default', verb: 'mutate', fields: { reinvocationPolicy: 'Never' } },
}

const POLICIES = {
  failurePolicy: 'Ignore',
  matchPolicy: 'Equivalent',
  namespaceSelector: {},
  objectSelector: {},
  sideEffects: 'None',
  timeoutSeconds: 10,
  admissionReviewVersions: ['v1'],
}

export const webhookFamilies = ({ platform }: OperatorConfig): readonly Family[] =>
  traitsOf(platform).metal3 ? [MACHINES, METAL3] : [MACHINES]

export function webhookConfiguration(
  { namespace }: OperatorConfig,
  phase: Phase,
  family: Family,
  existing: ValidatingWebhookConfiguration | MutatingWebhookConfiguration | undefined,
): Operand {
  const { prefix, verb, fields } = PHASES[phase]
  const webhooks = family.kinds.map((kind): JsonObject => {
    const name = `${prefix}.${kind}.${family.domain}`
    const path = `/${verb}-${family.group.replaceAll('.', '-')}-v1beta1-${kind}`
    const service = { namespace, name: family.service, path, port: 443 }
    // Another controller injects the CA bundle. It is copied, because a merge patch replaces the whole list.
    const caBundle = existing?.webhooks?.find((one) => one.name === name)?.clientConfig?.caBundle
    const resource = { apiGroups: [family.group], apiVersions: ['v1beta1'], resources: [`${kind}s`] }
    return {
      name,
      clientConfig: caBundle ? { service, caBundle } : { service },
      rules: [{ operations: family.operations[phase], ...resource, scope: '*' }],
      ...POLICIES,
      ...fields,
    }
  })
  const annotations = { 'service.beta.openshift.io/inject-cabundle': 'true' }
  return { metadata: { name: family.name, annotations }, webhooks }
}
