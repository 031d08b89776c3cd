import * as E from 'fp-ts/lib/Either.js'
import { call, compareStrings, fail, independently, orElse } from '../../index.js'
import type { Action, Failure, Plan, Text } from '../../index.js'
import type { Host } from './observed.js'
import { openStack, type Server } from './systems.js'

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/

export const nameStem = ({ hypervisor, config }: Host): string =>
  `${config.testPrefixName}-${hypervisor.metadata.name}-`

export const serverName = (host: Host): string => nameStem(host) + host.hypervisor.metadata.uid

/** Whether a server was made for a Hypervisor of this name. A search for `node1` also finds those of `node1-b`. */
export function isOwn(host: Host, { name }: Server): boolean {
  const stem = nameStem(host)
  return name === serverName(host) || (name.startsWith(stem) && UUID.test(name.slice(stem.length)))
}

export const isLive = (server: Server): boolean => server.taskState !== 'deleting'

/** A repeated create leaves several servers of one name. The oldest counts, as it is the furthest along. */
export const currentServer = (host: Host, servers: readonly Server[]): Server | undefined =>
  servers
    .filter((server) => server.name === serverName(host) && isLive(server))
    .sort((a, b) => compareStrings(a.created, b.created) || compareStrings(a.id, b.id))[0]

export const deleteServer = ({ id }: Server): Action => call(openStack, 'deleteServer', { id })

/** Deletes every live server, and then runs `afterwards`. A failure to list or delete is reported, and ends the plan. */
export function cleanUp(
  servers: E.Either<Failure, readonly Server[]>,
  { afterwards, orReport }: { afterwards: Plan; orReport: (error: Text) => Plan },
): Plan {
  const giveUp = (error: Text): Plan => [...orReport(error), fail(error)]
  if (E.isLeft(servers)) return giveUp(servers.left.message)
  return [...orElse(independently(servers.right.filter(isLive).map(deleteServer)), giveUp), ...afterwards]
}
