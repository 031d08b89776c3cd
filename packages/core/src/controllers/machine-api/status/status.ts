import { findCondition, jsonEqual, setCondition, text } from '../../../index.js'
import type { Condition, JsonObject, Text } from '../../../index.js'
import type { MachineApiConfig } from '../config/settings.js'
import type { ClusterOperator } from '../kinds.js'
import { relatedObjects } from './related-objects.js'
import { secondsLeft } from './seconds-left.js'

/** How long an install or upgrade may be in trouble before it counts as Degraded. */
const MINUTES_OF_GRACE = 20

/** What every new status starts from. */
export interface Baseline {
  readonly config: MachineApiConfig
  readonly clusterOperator: ClusterOperator | null
  readonly now: number
}

export interface Status {
  readonly conditions?: readonly Condition<Text>[]
  readonly versions?: readonly JsonObject[]
  readonly relatedObjects?: readonly JsonObject[]
}

type Setting = Omit<Condition<Text>, 'status'> & { readonly status: 'True' | 'False' }

const INITIALIZING = { reason: 'Initializing', message: 'Operator is initializing' }
const NOT_PROGRESSING: Setting = { type: 'Progressing', status: 'False', reason: 'AsExpected' }
const NOT_DEGRADED: Setting = { type: 'Degraded', status: 'False', reason: 'AsExpected' }
const UPGRADEABLE: Setting = { type: 'Upgradeable', status: 'True' }
const INITIAL: readonly Setting[] = [
  { type: 'Progressing', status: 'True', ...INITIALIZING },
  NOT_DEGRADED,
  { type: 'Available', status: 'False', ...INITIALIZING },
]

const versionsOf = ({ config }: Baseline): JsonObject[] => [
  { name: 'operator', version: config.releaseVersion },
]

const releaseOf = ({ config }: Baseline): string => `operator: ${config.releaseVersion}`

/** A first install is an upgrade too. */
const isUpgrading = (baseline: Baseline): boolean =>
  !jsonEqual(baseline.clusterOperator?.status?.versions, versionsOf(baseline))

function progressing(baseline: Baseline): Setting {
  if (!isUpgrading(baseline)) return NOT_PROGRESSING
  const message = `Progressing towards ${releaseOf(baseline)}`
  return { type: 'Progressing', status: 'True', reason: 'SyncingResources', message }
}

function statusWith(baseline: Baseline, outcome: readonly Setting[]): Status {
  const observed = baseline.clusterOperator?.status
  const missing = INITIAL.filter(({ type }) => !findCondition(observed?.conditions, type))
  // Each condition is set once, to its last value. A value in between would move its transition time.
  const settings = new Map(
    [...missing, progressing(baseline), UPGRADEABLE, ...outcome].map((one) => [one.type, one]),
  )
  let conditions: Status['conditions'] = observed?.conditions
  for (const setting of settings.values()) conditions = setCondition(conditions, setting, baseline.now)
  return { ...observed, conditions, relatedObjects: relatedObjects(baseline.config.namespace) }
}

/** The status while the rollout has neither finished nor failed. */
export const waiting = (baseline: Baseline): Status => statusWith(baseline, [])

function done(baseline: Baseline, message: string): Status {
  const available: Setting = { type: 'Available', status: 'True', reason: 'AsExpected', message }
  return {
    ...statusWith(baseline, [available, NOT_PROGRESSING, NOT_DEGRADED]),
    versions: versionsOf(baseline),
  }
}

export const available = (baseline: Baseline): Status =>
  done(baseline, `Cluster Machine API Operator is available at ${releaseOf(baseline)}`)

export const noOp = (baseline: Baseline): Status =>
  done(baseline, 'Cluster Machine API Operator is in NoOp mode')

export function degraded(baseline: Baseline, cause: Text): Status {
  const failed = isUpgrading(baseline) ? 'Failed when progressing towards' : 'Failed to resync for'
  const message = text`${failed} ${releaseOf(baseline)} because ${cause}`
  return statusWith(baseline, [{ type: 'Degraded', status: 'True', reason: 'SyncingFailed', message }])
}

/** For how many more seconds trouble goes unreported. */
export function graceLeft(baseline: Baseline): number {
  if (!isUpgrading(baseline)) return 0
  const since = findCondition(waiting(baseline).conditions, 'Progressing')?.lastTransitionTime
  return secondsLeft(MINUTES_OF_GRACE, since, baseline.now)
}

/** Whether the operator has never been available. */
export const isInitializing = (baseline: Baseline): boolean =>
  findCondition(waiting(baseline).conditions, 'Available')?.reason === INITIALIZING.reason
