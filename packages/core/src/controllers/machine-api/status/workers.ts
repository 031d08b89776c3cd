import { matchesSelector, selectorProblem } from '../../../index.js'
import type { Machine, MachineSet } from '../kinds.js'

const MINIMUM = 2

/** The workers of a cluster that is being installed. */
export interface Workers {
  /** In order of name. */
  readonly machineSets: readonly MachineSet[]
  /** In order of name. */
  readonly machines: readonly Machine[]
}

/** Why a new cluster does not have its workers yet, or `undefined` once it does. */
export function workerShortage({ machineSets, machines }: Workers): string | undefined {
  const expected: Machine[] = []
  for (const { metadata, spec } of machineSets) {
    const { replicas = 0, selector = {} } = spec ?? {}
    const invalid = selectorProblem(selector)
    const members = invalid
      ? []
      : machines.filter((machine) => matchesSelector(selector, machine.metadata.labels))
    const problem = invalid ?? countProblem(replicas, members.length)
    if (problem) return `could not determine running Machines in MachineSet "${metadata.name}": ${problem}`
    expected.push(...members)
  }
  const awaited = expected
    .filter(({ status }) => status?.phase !== 'Running')
    .map(({ metadata }) => metadata.name)
  const running = expected.length - awaited.length
  if (expected.length < MINIMUM || running >= MINIMUM) return undefined
  return `minimum worker replica count (${MINIMUM}) not yet met: current running replicas ${running}, waiting for [${awaited.join(' ')}]`
}

const countProblem = (replicas: number, found: number): string | undefined =>
  found === replicas
    ? undefined
    : `replicas not satisfied for MachineSet: expected ${replicas} replicas, got ${found} current replicas`
