import { integer, optional, struct, withDefault, type Decoded } from '@purekube/core'
import type { Server } from '@purekube/core/onboarding'
import * as t from 'io-ts'
import { links } from '../client/pages.js'

/** Nova writes some times in UTC without saying so, which JavaScript would read as local time. */
const parseTime = (text: string): number => Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(text) ? text : `${text}Z`)

const time = t.refinement(t.string, (text) => !Number.isNaN(parseTime(text)), 'a time')

export const hypervisorList = struct({
  hypervisors: t.array(
    struct({
      id: t.string,
      hypervisor_hostname: t.string,
      service: struct({ id: t.string, host: t.string }),
    }),
  ),
})

export const aggregateList = struct({
  aggregates: t.array(struct({ id: integer, name: t.string, hosts: withDefault(t.array(t.string), []) })),
})

const server = struct({
  id: t.string,
  name: t.string,
  status: t.string,
  created: time,
  'OS-EXT-STS:task_state': optional(t.string),
  'OS-EXT-SRV-ATTR:hostname': optional(t.string),
  'OS-SRV-USG:launched_at': optional(time),
})

export const serverPage = struct({ servers: t.array(server), servers_links: links })

export const serverDetails = struct({
  server: struct({ fault: optional(struct({ message: optional(t.string) })) }),
})

export const consoleOutput = struct({ output: withDefault(t.string, '') })

export const flavorPage = struct({
  flavors: t.array(struct({ id: t.string, name: t.string })),
  flavors_links: links,
})

export const changedAggregate = struct({ aggregate: struct({ id: integer }) })

export const changedService = struct({ service: struct({ status: t.string }) })

export const createdServer = struct({ server: struct({ id: t.string }) })

export function toServer({
  'OS-EXT-STS:task_state': taskState,
  'OS-EXT-SRV-ATTR:hostname': hostname,
  'OS-SRV-USG:launched_at': launched,
  ...rest
}: Decoded<typeof server>): Server {
  return {
    ...rest,
    ...(taskState && { taskState }),
    ...(hostname && { hostname }),
    ...(launched && { launchedAt: new Date(parseTime(launched)).toISOString() }),
  }
}
