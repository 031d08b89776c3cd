import {
  create,
  diff,
  fail,
  independently,
  isTerminating,
  orElse,
  patch,
  remove,
  text,
} from '../../../index.js'
import type { Kind, KubeObject, Plan } from '../../../index.js'
import {
  DaemonSet,
  Deployment,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../kinds.js'
import { OWNED } from '../names.js'
import type { DesiredOperands, ObservedOperands, Operand } from './types.js'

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

const syncEach = (
  kind: Kind,
  observed: readonly (KubeObject & Operand)[],
  desired: readonly Operand[],
): Plan[] =>
  desired.map((one) => {
    const existing = observed.find(({ metadata }) => metadata.name === one.metadata.name)
    return sync(kind, existing, one)
  })

function retire(daemonSet: ObservedOperands['daemonSet']): Plan {
  if (daemonSet?.metadata.annotations?.[OWNED] === undefined || isTerminating(daemonSet)) return []
  return [remove(DaemonSet, daemonSet)]
}

const describing = (subject: string, plan: Plan): Plan =>
  orElse(plan, (error) => fail(text`error syncing ${subject}: ${error}`))

/** The writes that bring the operands in sync, side by side. The plan is empty when they are. */
export function operandWrites(desired: DesiredOperands, observed: ObservedOperands): Plan {
  const webhooks = independently([
    ...syncEach(ValidatingWebhookConfiguration, observed.validating, desired.validating),
    ...syncEach(MutatingWebhookConfiguration, observed.mutating, desired.mutating),
  ])
  const terminationHandler = desired.daemonSet
    ? sync(DaemonSet, observed.daemonSet, desired.daemonSet)
    : retire(observed.daemonSet)
  return independently([
    describing('machine API webhook configurations', webhooks),
    describing('machine-api-controller', sync(Deployment, observed.deployment, desired.deployment)),
    describing('termination handler', terminationHandler),
  ])
}
