import { cleanUps } from '@purekube/e2e/loopback'
import { isLeft } from 'fp-ts/lib/Either.js'
import { setTimeout as sleep } from 'node:timers/promises'
import type { KubeConfigCluster, KubeConfigUser } from '../../src/runtime/credentials/cluster-credentials.js'
import { connect, type ConnectOptions } from '../../src/runtime/http/connect.js'
import type { ApiError, ApiRequest, ApiServer, WatchEvent } from '../../src/engine/ports/api-server.js'

export * from '@purekube/e2e/loopback'

export function client(
  cluster: KubeConfigCluster | null,
  user: KubeConfigUser | null = null,
  options?: ConnectOptions,
) {
  const credentials = {
    getCurrentContext: () => 'test',
    getContextObject: () => null,
    getCurrentCluster: () => cluster,
    getCurrentUser: () => user,
  }
  const connection = connect(credentials, options)
  cleanUps.push(() => connection.close())
  return connection
}

export const PODS = { apiVersion: 'v1', plural: 'pods', namespace: 'default' }
export const GET: ApiRequest = { ...PODS, verb: 'get', name: 'a' }
export const CREATE: ApiRequest = { ...PODS, verb: 'create', body: {} }

/** The request's error, or `null`. */
export async function attempt(server: ApiServer, request = GET) {
  const result = await server.send(request)()
  return isLeft(result) ? result.left : null
}

export function follow(server: ApiServer) {
  const events: WatchEvent[] = []
  const ended = new Promise<ApiError | null>((end) =>
    server.watch(PODS, '7', { event: (event) => events.push(event), end }),
  )
  return { events, ended }
}

export async function until(condition: () => boolean) {
  while (!condition()) await sleep(5)
}
