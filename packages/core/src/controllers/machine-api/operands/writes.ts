import { create, diff, fail, independently, isTerminating, orElse, patch, remove } from '../../../index.js'
import { text, type Kind, type KubeObject, type Plan } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { traitsOf } from '../config/platforms.js'
import * as kinds from '../kinds.js'
import { OWNED } from '../names.js'
import { daemonSet } from './daemon-set.js'
import { deployment } from './deployment.js'
import type { ObservedOperands, Operand } from './types.js'
import { webhookConfiguration, webhookFamilies, type Phase } from './webhooks.js'

const WEBHOOK_KINDS = {
  validating: kinds.ValidatingWebhookConfiguration,
  mutating: kinds.MutatingWebhookConfiguration,
}

type Strings = Readonly<Record<string, string>>

/** Labels and annotations are shared with others, so only the wanted names are compared. */
const only = (wanted: Strings, found: Strings = {}): Strings =>
  Object.fromEntries(Object.entries(found).filter(([name]) => Object.hasOwn(wanted, name)))

function sync(kind: Kind, observed: (KubeObject & Operand) | null | undefined, desired: Operand): Plan {
  if (!observed) return [create(kind, desired)]
  const { metadata, spec, webhooks } = observed
  const { labels = {}, annotations = {} } = desired.metadata
  const ours = { labels: only(labels, metadata.labels), annotations: only(annotations, metadata.annotations) }
  const changes = diff({ metadata: ours, spec, webhooks }, { ...desired, metadata: { labels, annotations } })
  return changes ? [patch(kind, observed, changes)] : []
}

const syncWebhooks = (config: OperatorConfig, phase: Phase, observed: ObservedOperands): Plan[] =>
  webhookFamilies(config).map((family) => {
    const existing = observed[phase].find(({ metadata }) => metadata.name === family.name)
    return sync(WEBHOOK_KINDS[phase], existing, webhookConfiguration(config, phase, family, existing))
  })

/** A platform without interruptible instances needs no handler, so one that this operator made is deleted. */
function syncTerminationHandler(config: OperatorConfig, existing: kinds.DaemonSet | null): Plan {
  if (traitsOf(config.platform).terminationHandler) return sync(kinds.DaemonSet, existing, daemonSet(config))
  if (existing?.metadata.annotations?.[OWNED] === undefined || isTerminating(existing)) return []
  return [remove(kinds.DaemonSet, existing)]
}

const namingErrors = (subject: string, plan: Plan): Plan =>
  orElse(plan, (error) => fail(text`error syncing ${subject}: ${error}`))

/** The writes that bring the operands in sync, side by side. The plan is empty when they are. */
export function operandWrites(config: OperatorConfig, observed: ObservedOperands): Plan {
  const webhooks = independently([
    ...syncWebhooks(config, 'validating', observed),
    ...syncWebhooks(config, 'mutating', observed),
  ])
  return independently([
    namingErrors('machine API webhook configurations', webhooks),
    namingErrors('machine-api-controller', sync(kinds.Deployment, observed.deployment, deployment(config))),
    namingErrors('termination handler', syncTerminationHandler(config, observed.daemonSet)),
  ])
}
