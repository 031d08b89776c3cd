import { findCondition, type Condition } from '../../index.js'
import type { Hypervisor } from './kinds.js'

/*
 * The state is the reason of the condition `Onboarding`, and each arrow is a step.
 *
 *   (none) --start--> initial --prepare--> testing --test--> testing, passed --finish--> completed
 *                      ^   |                |   '------------- skipTests: finish ------------^
 *                  start   '----abort-------'
 *                      |          v
 *                      '------ aborted
 */

/** What there is to do next for a host. */
type Step = 'rest' | 'abort' | 'start' | 'identify' | 'prepare' | 'test' | 'finish'

/** The step that a Hypervisor calls for. It depends on nothing in OpenStack, so a host at rest costs no request. */
export function nextStep(hypervisor: Hypervisor): Step {
  const { spec, status } = hypervisor
  const state = stateOf(hypervisor)
  const ended = state?.status === 'False'

  if (abortCause(hypervisor)) return state === undefined || ended ? 'rest' : 'abort'
  if (state === undefined) return 'start'
  if (state.reason === 'aborted' && !(ended && spec?.maintenance)) return 'start'
  if (!status?.hypervisorId || !status.serviceId) return 'identify'
  if (state.status !== 'True') return 'rest'
  if (state.reason === 'initial') return 'prepare'
  if (state.reason === 'testing') return spec?.skipTests || hasPassed(hypervisor) ? 'finish' : 'test'
  return 'rest'
}

export function abortCause({ spec, status }: Hypervisor): string | undefined {
  if (!spec?.lifecycleEnabled) return 'LifecycleEnabled being false'
  const terminating = findCondition(status?.conditions, 'Terminating')
  return terminating?.status === 'True' ? 'Terminating being true' : undefined
}

/** This message is written before the test server is deleted, so that a crash cannot lose the result. */
export const PASSED = 'Smoke test passed'

export const hasPassed = (hypervisor: Hypervisor): boolean =>
  stateOf(hypervisor)?.message?.startsWith(PASSED) ?? false

const stateOf = (hypervisor: Hypervisor): Condition | undefined =>
  findCondition(hypervisor.status?.conditions, 'Onboarding')
