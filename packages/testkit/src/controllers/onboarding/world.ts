import type { Manifest } from '@purekube/core'
import * as fc from 'fast-check'
import type { World } from '../../scenario/world.js'
import { HOSTNAME_LABEL, ZONE_LABEL } from './cloud-state.js'
import type { CloudHints, Fate } from './hints.js'

// Each name catches the others' servers in a loose search, and the last is too long for a guest's hostname.
const NAMES = ['node1', 'node10', 'node1-b', 'node100.building-block-7.example.test']

export const zoneOf = (name: string): string => (name === 'node10' ? 'zone-b' : 'zone-a')

const STATES = {
  new: undefined,
  initial: ['True', 'initial', 'Initial onboarding'],
  testing: ['True', 'testing', 'Running onboarding tests'],
  passed: ['True', 'testing', 'Smoke test passed'],
  completed: ['False', 'completed', 'Onboarding completed'],
  aborted: ['False', 'aborted', 'Aborted due to LifecycleEnabled being false'],
  aborting: ['True', 'aborted', 'deleteServer: HTTP 500'],
} as const

const rarely = fc.nat(7).map((n) => n === 7)

const draft = fc.record({
  state: fc.constantFrom('new', 'new', ...(Object.keys(STATES) as (keyof typeof STATES)[])),
  lifecycleOff: rarely,
  skipTests: rarely,
  withoutHa: rarely,
  maintenance: rarely,
  withoutIds: rarely,
  withoutZone: rarely,
  unregistered: rarely,
  domainIn: fc.constantFrom('neither', 'label', 'nova'),
  forcedDown: fc.boolean(),
  fates: fc.array(fc.constantFrom<Fate>('fails', 'staysSilent', 'shutsDown'), { maxLength: 2 }),
  earlierAggregates: fc.boolean(),
  earlierServer: fc.boolean(),
  twins: rarely,
})

type Draft = (typeof draft extends fc.Arbitrary<infer T> ? T : never) & { readonly name: string }

/** Past `initial`, a host has its zone, and its service is up. */
const isPrepared = ({ state }: Draft): boolean => ['testing', 'passed', 'completed'].includes(state)

const uuid = (series: number, { name }: Draft): string =>
  `${String(series).repeat(8)}-0000-4000-8000-00000000000${NAMES.indexOf(name)}`

const hostnameIn = (place: 'label' | 'nova', { name, domainIn }: Draft): string =>
  domainIn === place ? `${name}.cloud.test` : name

function hypervisor(host: Draft): Manifest {
  const [status, reason, message] = STATES[host.state] ?? []
  const ids = host.withoutIds ? {} : { hypervisorId: uuid(3, host), serviceId: uuid(4, host) }
  const condition = {
    type: 'Onboarding',
    status,
    reason,
    message,
    lastTransitionTime: '2029-12-31T00:00:00Z',
  }
  const zone: Record<string, string> =
    host.withoutZone && !isPrepared(host) ? {} : { [ZONE_LABEL]: zoneOf(host.name) }
  return {
    apiVersion: 'kvm.cloud.sap/v1',
    kind: 'Hypervisor',
    metadata: {
      name: host.name,
      uid: uuid(1, host),
      labels: { [HOSTNAME_LABEL]: hostnameIn('label', host), ...zone },
    },
    spec: {
      lifecycleEnabled: !host.lifecycleOff,
      skipTests: host.skipTests,
      highAvailability: !host.withoutHa,
      maintenance: host.maintenance ? 'manual' : '',
    },
    status: { numInstances: 0, ...(status && { ...ids, conditions: [condition] }) },
  }
}

function cloud(hosts: readonly Draft[]): CloudHints {
  const returning = hosts
    .filter((host) => host.earlierAggregates && !isPrepared(host))
    .map(({ name }) => name)
  const serverOf = (host: Draft, series: number): string => `ohooc--${host.name}-${uuid(series, host)}`
  return {
    hosts: Object.fromEntries(
      hosts.map((host) => [
        host.name,
        {
          registered: !(host.unregistered && host.state === 'new'),
          hypervisorHostname: hostnameIn('nova', host),
          forcedDown: host.forcedDown && !isPrepared(host),
          fates: host.fates,
        },
      ]),
    ),
    aggregates: [
      { name: 'customer-x', hosts: returning },
      { name: 'zone-z', zone: 'zone-z', hosts: returning },
    ],
    servers: hosts.flatMap((host) => [
      ...(host.earlierServer ? [serverOf(host, 2), `ohooc--${host.name}-kept-by-hand`] : []),
      ...(host.twins && host.state === 'testing' ? [serverOf(host, 1), serverOf(host, 1)] : []),
    ]),
  }
}

/** Two to four hosts in any state, `node1` and `node10` among them, in a cloud that is slow and untidy. */
export const onboardingWorld: fc.Arbitrary<World> = fc
  .record({
    drafts: fc.array(draft, { minLength: 2, maxLength: NAMES.length }),
    buildSeconds: fc.constantFrom(0, 5, 90),
    deletionSeconds: fc.constantFrom(0, 5, 70),
    ha: fc.boolean(),
  })
  .map(({ drafts, ha, ...durations }) => {
    const hosts = drafts.map((host, i) => ({ ...host, name: NAMES[i] ?? '' }))
    const settings = ha ? { instanceHaUrl: 'https://ha-{zone}.example.test/{hostname}' } : {}
    return {
      objects: hosts.map(hypervisor),
      settings: { smokeTestTimeoutSeconds: 100, ...settings },
      systems: { openstack: { ...cloud(hosts), ...durations } },
    }
  })
