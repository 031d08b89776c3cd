import { timestamp } from '@purekube/core'
import type { Server } from '@purekube/core/onboarding'
import type { CloudState, ModelServer } from './cloud-state.js'

const STATUS = {
  boots: 'ACTIVE',
  staysSilent: 'ACTIVE',
  shutsDown: 'SHUTOFF',
  fails: 'ERROR',
  unplaced: 'ERROR',
}

export const listedServers = (cloud: CloudState, now: number): ModelServer[] =>
  cloud.servers.filter(({ goneAt = Infinity }) => now < goneAt)

export const statusOf = (server: ModelServer, now: number): string =>
  now < server.builtAt ? 'BUILD' : STATUS[server.fate]

const hostnameOf = ({ name }: ModelServer): string => name.toLowerCase().replaceAll('.', '-').slice(0, 63)

export function describeServer(server: ModelServer, now: number): Server {
  const status = statusOf(server, now)
  const taskState = server.goneAt !== undefined ? 'deleting' : status === 'BUILD' ? 'spawning' : undefined
  return {
    id: server.id,
    name: server.name,
    status,
    created: timestamp(server.createdAt),
    hostname: hostnameOf(server),
    ...(taskState && { taskState }),
    ...(status !== 'BUILD' && status !== 'ERROR' && { launchedAt: new Date(server.builtAt).toISOString() }),
  }
}

export function faultOf(server: ModelServer, now: number): string {
  if (statusOf(server, now) !== 'ERROR') return ''
  return server.fate === 'unplaced'
    ? 'No valid host was found. '
    : `Build of instance ${server.id} aborted: the guest could not be spawned`
}

export const consoleOf = (server: ModelServer): string[] =>
  server.fate === 'boots' ? ['Starting the guest', `${hostnameOf(server)} login: `] : []
