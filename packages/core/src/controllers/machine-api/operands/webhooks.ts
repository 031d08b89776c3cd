import type { JsonObject } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { traitsOf } from '../config/platforms.js'
import { MACHINE_WEBHOOKS, METAL3_WEBHOOKS } from '../names.js'
import type { ObservedOperands, Operand } from './types.js'

type Phase = 'validating' | 'mutating'

/** The kinds that one Service admits. They get a configuration for each phase, under one name. */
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

export function webhookConfigurations(
  config: OperatorConfig,
  phase: Phase,
  observed: ObservedOperands,
): Operand[] {
  const { prefix, verb, fields } = PHASES[phase]

  function webhook(family: Family, kind: string): JsonObject {
    const name = `${prefix}.${kind}.${family.domain}`
    const path = `/${verb}-${family.group.replaceAll('.', '-')}-v1beta1-${kind}`
    const service = { namespace: config.namespace, name: family.service, path, port: 443 }
    // Another controller injects the bundle, and a merge patch replaces the list whole.
    const existing = observed[phase].find(({ metadata }) => metadata.name === family.name)
    const caBundle = existing?.webhooks?.find((one) => one.name === name)?.clientConfig?.caBundle
    const resource = { apiGroups: [family.group], apiVersions: ['v1beta1'], resources: [`${kind}s`] }
    return {
      name,
      clientConfig: caBundle ? { service, caBundle } : { service },
      rules: [{ operations: family.operations[phase], ...resource, scope: '*' }],
      ...POLICIES,
      ...fields,
    }
  }

  return webhookFamilies(config).map((family) => ({
    metadata: { name: family.name, annotations: { 'service.beta.openshift.io/inject-cabundle': 'true' } },
    webhooks: family.kinds.map((kind) => webhook(family, kind)),
  }))
}
