import { instanceHa, openStack } from '@purekube/core/onboarding'
import { model, type Model } from '../../scenario/model.js'
import { enrol, idOf, initialCloud, type CloudState } from './cloud-state.js'
import { consoleOf, describeServer, faultOf, listedServers, statusOf } from './guests.js'

function refuse(request: string, status: number): never {
  throw new Error(`${request}: HTTP ${status}`)
}

function namePattern(name: string): RegExp {
  try {
    return new RegExp(name, 'i')
  } catch {
    refuse('servers', 400)
  }
}

// Not modelled: quotas, other projects, evacuations, and the moment before a new server is listed.
const reliableCloud = model(openStack, initialCloud, {
  hypervisors: (cloud, { pattern }) =>
    cloud.hosts
      .filter(({ hostname }) => hostname.toLowerCase().includes(pattern.toLowerCase()))
      .map(({ id, hostname, serviceId, host }) => ({ id, hostname, serviceId, host })),

  aggregates: (cloud) => cloud.aggregates.map(({ id, name, hosts }) => ({ id, name, hosts: [...hosts] })),

  servers(cloud, { name }, { now }) {
    const pattern = namePattern(name)
    const found = listedServers(cloud, now).filter((server) => pattern.test(server.name))
    return found.map((server) => describeServer(server, now)).reverse()
  },

  server(cloud, { id }, { now }) {
    const server = listedServers(cloud, now).find((one) => one.id === id) ?? refuse('server', 404)
    return { fault: faultOf(server, now) }
  },

  consoleOutput(cloud, { id, lines }, { now }) {
    const server = listedServers(cloud, now).find((one) => one.id === id) ?? refuse('consoleOutput', 404)
    const status = statusOf(server, now)
    if (status !== 'ACTIVE') refuse('consoleOutput', status === 'ERROR' ? 409 : 404)
    return consoleOf(server).slice(-lines).join('\n')
  },

  flavors: ({ config }) => [{ id: idOf('flavor'), name: config.testFlavorName }],

  images: ({ config }, { name }) => (name === config.testImageName ? [{ id: idOf('image') }] : []),

  networks: () => [{ id: idOf('network') }],

  createAggregate(cloud, { name, zone }) {
    if (zone === '' || zone?.includes(':')) refuse('createAggregate', 400)
    const taken = cloud.aggregates.some((one) => one.name.toLowerCase() === name.toLowerCase())
    if (taken) refuse('createAggregate', 409)
    enrol(cloud, { name, zone }, [])
  },

  addHost(cloud, { aggregateId, host }) {
    const aggregate = cloud.aggregates.find(({ id }) => id === aggregateId)
    if (!aggregate || !cloud.hosts.some((one) => one.host === host)) refuse('addHost', 404)
    const joined = cloud.aggregates.filter(({ hosts }) => hosts.includes(host))
    const elsewhere = joined.some(({ zone }) => zone && aggregate.zone && zone !== aggregate.zone)
    if (elsewhere || joined.includes(aggregate)) refuse('addHost', 409)
    aggregate.hosts.push(host)
  },

  removeHost(cloud, { aggregateId, host }) {
    const aggregate = cloud.aggregates.find(({ id }) => id === aggregateId)
    if (!aggregate?.hosts.includes(host)) refuse('removeHost', 404)
    aggregate.hosts = aggregate.hosts.filter((one) => one !== host)
  },

  enableService(cloud, { serviceId }) {
    const host = cloud.hosts.find((one) => one.serviceId === serviceId) ?? refuse('enableService', 404)
    host.enabled = true
    host.forcedDown = false
  },

  // Nova ignores the zone when it is given a host.
  createServer(cloud, { name, host, flavorId, imageId, networkId, volume }, { now }) {
    const known =
      flavorId === idOf('flavor') &&
      imageId === idOf('image') &&
      networkId === idOf('network') &&
      volume.type === cloud.config.testVolumeType
    if (!known) refuse('createServer', 400)
    const target = cloud.hosts.find((one) => one.host === host && one.enabled && !one.forcedDown)
    cloud.servers.push({
      id: idOf('server', cloud.servers.length),
      name,
      fate: target ? (target.fates.shift() ?? 'boots') : 'unplaced',
      createdAt: now,
      builtAt: now + cloud.buildSeconds * 1000,
    })
  },

  deleteServer(cloud, { id }, { now }) {
    const server = cloud.servers.find((one) => one.id === id)
    if (server) server.goneAt ??= now + cloud.deletionSeconds * 1000
  },
})

/**
 * Stands in for OpenStack. It has a host for each Hypervisor of the world, under the ids in its status where
 * given, and the flavor, image and network that the settings name. {@link CloudHints} add trouble.
 */
export const cloudModel: Model<CloudState> = {
  ...reliableCloud,
  perform(cloud, name, input, context) {
    const answer = reliableCloud.perform(cloud, name, input, context)
    if (!cloud.lostReplies.includes(name)) return answer
    cloud.lostReplies.splice(cloud.lostReplies.indexOf(name), 1)
    throw new Error(`${name}: no usable answer`)
  },
}

/** Stands in for the instance-HA service. Its state is the URLs for which HA is enabled. */
export const instanceHaModel: Model<string[]> = model(instanceHa, (): string[] => [], {
  enableHa: (enabled, { url }) => void (enabled.includes(url) || enabled.push(url)),
})

/** The models of both systems that the onboarding controller talks to. */
export const onboardingModels: readonly Model[] = [cloudModel, instanceHaModel]
