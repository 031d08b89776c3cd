import * as t from 'io-ts'
import { integer, optional, struct, system } from '../../index.js'

/** A hypervisor that is registered in Nova. */
export interface Registration {
  /** The hypervisor's UUID. */
  readonly id: string
  /** Its name, with or without a domain. */
  readonly hostname: string
  /** The UUID of its compute service. */
  readonly serviceId: string
  /** The compute host's name. */
  readonly host: string
}

/** A group of compute hosts. */
export interface Aggregate {
  /** Actions take this, and not the UUID. */
  readonly id: number
  /** Unique, whatever the case. */
  readonly name: string
  /** The names of its members. */
  readonly hosts: readonly string[]
}

/** A virtual machine of the test project. */
export interface Server {
  /** Its UUID. */
  readonly id: string
  /** Several servers may share one. */
  readonly name: string
  /** Such as `BUILD`, `ACTIVE` or `ERROR`. A server that is being deleted keeps its status. */
  readonly status: string
  /** In RFC 3339. */
  readonly created: string
  /** What Nova is doing to it, such as `deleting`. */
  readonly taskState?: string
  /** The name that its guest is given. */
  readonly hostname?: string
  /** When its guest was started, in RFC 3339. */
  readonly launchedAt?: string
}

const registration: t.Type<Registration> = struct({
  id: t.string,
  hostname: t.string,
  serviceId: t.string,
  host: t.string,
})

const aggregate: t.Type<Aggregate> = struct({ id: integer, name: t.string, hosts: t.readonlyArray(t.string) })

const server: t.Type<Server> = struct({
  id: t.string,
  name: t.string,
  status: t.string,
  created: t.string,
  taskState: optional(t.string),
  hostname: optional(t.string),
  launchedAt: optional(t.string),
})

const nothing = struct({})
const byId = struct({ id: t.string })
const byName = struct({ name: t.string })
const membership = struct({ aggregateId: integer, host: t.string })

/** What the controller asks of Nova, Glance and Neutron, and tells Nova to do. */
export const openStack = system({
  name: 'openstack',
  queries: {
    /** The hypervisors whose name contains the pattern. */
    hypervisors: { input: struct({ pattern: t.string }), answer: t.readonlyArray(registration) },
    /** All aggregates. */
    aggregates: { input: nothing, answer: t.readonlyArray(aggregate) },
    /** The servers whose name matches an unanchored regular expression, perhaps ignoring case. */
    servers: { input: byName, answer: t.readonlyArray(server) },
    /** Why a server failed, which is empty if Nova does not say. */
    server: { input: byId, answer: struct({ fault: t.string }) },
    /** The last lines of a server's console. */
    consoleOutput: { input: struct({ id: t.string, lines: integer }), answer: t.string },
    /** All flavors. */
    flavors: { input: nothing, answer: t.readonlyArray(struct({ id: t.string, name: t.string })) },
    /** The active images of exactly this name, newest first. */
    images: { input: byName, answer: t.readonlyArray(byId) },
    /** The test project's own unshared networks. */
    networks: { input: nothing, answer: t.readonlyArray(byId) },
  },
  commands: {
    /** Creates an aggregate, in an availability zone if one is given. */
    createAggregate: { input: struct({ name: t.string, zone: optional(t.string) }) },
    /** Fails for a host that is a member already, or is in another zone. */
    addHost: { input: membership },
    /** Fails for a host that is no member. */
    removeHost: { input: membership },
    /** Enables a compute service, and clears its "forced down". */
    enableService: { input: struct({ serviceId: t.string }) },
    /** Boots a server from a new volume, on one particular host. */
    createServer: {
      input: struct({
        name: t.string,
        zone: t.string,
        host: t.string,
        flavorId: t.string,
        imageId: t.string,
        networkId: t.string,
        volume: struct({ type: t.string, sizeGiB: integer, bus: t.string }),
      }),
    },
    /** Starts a server's deletion. One that is gone already is a success. */
    deleteServer: { input: byId },
  },
})

/** The service that restarts the guests of a failed host elsewhere. */
export const instanceHa = system({
  name: 'instance-ha',
  commands: {
    /** Enables it for the host that the URL stands for. */
    enableHa: { input: struct({ url: t.string }) },
  },
})
