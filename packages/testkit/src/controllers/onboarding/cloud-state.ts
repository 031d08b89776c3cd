import { decode, findCondition, type Manifest } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import { Hypervisor, onboarding, type OnboardingConfig, type Registration } from '@purekube/core/onboarding'
import type { ModelContext } from '../../scenario/model.js'
import { configOf, type World } from '../../scenario/world.js'
import { hintsOf, type Fate } from './hints.js'

/** A compute host of the modelled cloud. */
export interface ModelHost extends Registration {
  /** Whether its service is enabled. */
  enabled: boolean
  /** Whether its service is forced down. */
  forcedDown: boolean
  /** The fates of its next servers. */
  fates: Fate[]
}

/** An aggregate of the modelled cloud. */
export interface ModelAggregate {
  /** Counts from 1. */
  readonly id: number
  /** Unique, whatever the case. */
  readonly name: string
  /** Its availability zone, if it has one. */
  readonly zone?: string
  /** The names of its members. */
  hosts: string[]
}

/** A server of the modelled cloud. Times are milliseconds since the epoch. */
export interface ModelServer {
  /** A UUID. */
  readonly id: string
  /** Several servers may share one. */
  readonly name: string
  /** What becomes of it. `unplaced` is an error before it reaches a host. */
  readonly fate: Fate | 'unplaced'
  /** When it was asked for. */
  readonly createdAt: number
  /** When its build ends. */
  readonly builtAt: number
  /** Set by its deletion: when it leaves the list. */
  goneAt?: number
}

/** The state of the modelled cloud. */
export interface CloudState {
  /** The settings, which name its one flavor, image and volume type. */
  readonly config: OnboardingConfig
  /** How long a new server is in `BUILD`. */
  readonly buildSeconds: number
  /** How long a deleted server is still listed. */
  readonly deletionSeconds: number
  /** The registered hosts. */
  readonly hosts: ModelHost[]
  /** Oldest first. */
  readonly aggregates: ModelAggregate[]
  /** Every server that there has been, oldest first. */
  readonly servers: ModelServer[]
  /** The commands whose replies are yet to be lost. */
  readonly lostReplies: string[]
}

const ID_SERIES = { hypervisor: 'a', service: 'b', server: 'c', flavor: 'd', image: 'e', network: 'f' }

export const idOf = (series: keyof typeof ID_SERIES, index = 0): string =>
  `${ID_SERIES[series].repeat(8)}-0000-4000-8000-${String(index + 1).padStart(12, '0')}`

export const ZONE_LABEL = 'topology.kubernetes.io/zone'
export const HOSTNAME_LABEL = 'kubernetes.io/hostname'

/** A cloud that agrees with the world's Hypervisors: one in mid-test, say, is enabled and in the test aggregate. */
export function initialCloud(world: World, { now }: ModelContext): CloudState {
  const hints = hintsOf(world)
  const cloud: CloudState = {
    config: configOf(onboarding, world) as OnboardingConfig,
    buildSeconds: hints.buildSeconds ?? 20,
    deletionSeconds: hints.deletionSeconds ?? 5,
    hosts: [],
    aggregates: [],
    servers: (hints.servers ?? []).map((name, i) => {
      return { id: idOf('server', i), name, fate: 'boots', createdAt: now, builtAt: now }
    }),
    lostReplies: [...(hints.lostReplies ?? [])],
  }
  for (const { name, zone, hosts = [] } of hints.aggregates ?? []) enrol(cloud, { name, zone }, hosts)

  const hypervisors = new Map(world.objects.flatMap(asHypervisor).map((one) => [one.metadata.name, one]))
  for (const name of new Set([...hypervisors.keys(), ...Object.keys(hints.hosts ?? {})])) {
    const { registered = true, hypervisorHostname, forcedDown, fates = [] } = member(hints.hosts, name) ?? {}
    if (!registered) continue
    const { metadata, status } = hypervisors.get(name) ?? {}
    const state = findCondition(status?.conditions, 'Onboarding')?.reason
    const prepared = state === 'testing' || state === 'completed'
    const zone = metadata?.labels?.[ZONE_LABEL]
    cloud.hosts.push({
      id: status?.hypervisorId || idOf('hypervisor', cloud.hosts.length),
      serviceId: status?.serviceId || idOf('service', cloud.hosts.length),
      hostname: hypervisorHostname ?? (metadata?.labels?.[HOSTNAME_LABEL] || name),
      host: name,
      enabled: prepared,
      forcedDown: forcedDown ?? false,
      fates: [...fates],
    })
    if (state === 'testing') enrol(cloud, { name: cloud.config.testAggregateName }, [name])
    if (prepared && zone) enrol(cloud, { name: zone, zone }, [name])
  }
  return cloud
}

function asHypervisor(object: Manifest): Hypervisor[] {
  if (object.apiVersion !== Hypervisor.apiVersion || object.kind !== Hypervisor.kind) return []
  const metadata = { ...object.metadata, uid: '', resourceVersion: '' }
  const decoded = decode(Hypervisor.codec, { ...object, metadata })
  return decoded._tag === 'Right' ? [decoded.right] : []
}

/** Adds hosts to an aggregate, which is created if need be. */
export function enrol(
  cloud: CloudState,
  aggregate: Pick<ModelAggregate, 'name' | 'zone'>,
  hosts: readonly string[],
): void {
  const found = cloud.aggregates.find(({ name }) => name === aggregate.name)
  if (found) found.hosts = [...new Set([...found.hosts, ...hosts])]
  else cloud.aggregates.push({ ...aggregate, id: cloud.aggregates.length + 1, hosts: [...hosts] })
}
