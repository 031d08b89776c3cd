// What the rules need to know. None of it comes from the controller's own code.
import { findCondition, type Condition, type JsonObject, type Manifest } from '@purekube/core'
import { Hypervisor, type OnboardingObserved } from '@purekube/core/onboarding'
import type { ClusterState, Step } from '../../scenario/scenario.js'
import type { CloudState, ModelServer } from './cloud-state.js'
import { cloudModel } from './models.js'

export const cloudOf = (cluster: ClusterState): CloudState => cluster.stateOf(cloudModel)

export const conditionOf = (host: Hypervisor, type = 'Onboarding'): Condition | undefined =>
  findCondition(host.status?.conditions, type)

export const hasPassed = (host: Hypervisor): boolean =>
  /^Smoke test passed/.test(conditionOf(host)?.message ?? '')

export const isManaged = (host: Hypervisor): boolean =>
  host.spec?.lifecycleEnabled === true && conditionOf(host, 'Terminating')?.status !== 'True'

export const isMember = (cloud: CloudState, aggregate: string | undefined, host: string): boolean =>
  cloud.aggregates.some(({ name, hosts }) => name === aggregate && hosts.includes(host))

export function isOwnServer(cloud: CloudState, host: string, { name }: Pick<ModelServer, 'name'>): boolean {
  const [, stem] = /^(.*)-[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/.exec(name) ?? []
  return stem === `${cloud.config.testPrefixName}-${host}`
}

export const hasLiveServer = (cloud: CloudState, host: string): boolean =>
  cloud.servers.some((server) => server.goneAt === undefined && isOwnServer(cloud, host, server))

/** A command that reached the cloud or the HA service. */
export interface Command {
  readonly name: string
  readonly input: JsonObject
  /** The host whose reconcile sent it. */
  readonly host: string
  /** Its Hypervisor as it was read. */
  readonly observed: Hypervisor
  /** The same as it is stored now, unless it has been deleted since. */
  readonly stored: Hypervisor | undefined
  readonly cloud: CloudState
  readonly now: number
}

export const ofCommands =
  (rule: (command: Command) => boolean) =>
  (cluster: ClusterState, { call, reconcile }: Step): boolean => {
    if (call === undefined || reconcile === undefined) return true
    const observed = (reconcile.observed as OnboardingObserved)?.hypervisor
    if (observed === undefined) return false
    const current = cluster.get(Hypervisor, observed.metadata)
    const stored = current?.metadata.uid === observed.metadata.uid ? current : undefined
    const input = call.input as JsonObject
    return rule({
      name: call.name,
      input,
      host: reconcile.key,
      observed,
      stored,
      cloud: cloudOf(cluster),
      now: cluster.now,
    })
  }

export const ofWrites =
  (rule: (before: Hypervisor & Manifest, after: Hypervisor & Manifest) => boolean) =>
  (_: ClusterState, { change }: Step): boolean =>
    change?.actor !== 'controller' ||
    rule(change.before as Hypervisor & Manifest, change.after as Hypervisor & Manifest)

/** The hosts whose onboarding the controller ended with this reason, in this run. */
export const endedAs = (cluster: ClusterState, reason: string): Hypervisor[] =>
  cluster.list(Hypervisor).filter((host) => {
    const hasEnded = (one: unknown): boolean => {
      const state = conditionOf(one as Hypervisor)
      return state?.status === 'False' && state.reason === reason
    }
    return (
      hasEnded(host) &&
      cluster.history.some(
        ({ actor, before, after }) =>
          actor === 'controller' &&
          after?.metadata.uid === host.metadata.uid &&
          hasEnded(after) &&
          !hasEnded(before),
      )
    )
  })
