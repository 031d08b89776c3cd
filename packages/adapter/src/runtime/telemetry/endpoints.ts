import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import { isIPv6, type AddressInfo } from 'node:net'
import type { Registry } from 'prom-client'
import { messageOf, InputError } from '../../engine/errors.js'
import type { Logger } from '../../engine/ports/logger.js'
import type { BindAddress } from './address.js'

interface Reply {
  readonly code: number
  readonly body: string
  readonly type?: string
}

/** What answers at each path. */
export type Routes = Readonly<Record<string, () => Reply | Promise<Reply>>>

const OK: Reply = { code: 200, body: 'ok' }

export const probeRoutes = (whyNotReady: () => readonly string[]): Routes => ({
  '/healthz': () => OK,
  '/readyz': () => {
    const reasons = whyNotReady()
    return reasons.length === 0 ? OK : { code: 503, body: `${reasons.join('\n')}\n` }
  },
})

export const metricsRoutes = (registry: Registry): Routes => ({
  '/metrics': async () => ({ code: 200, body: await registry.metrics(), type: registry.contentType }),
})

async function answer(routes: Routes, { url = '', method }: IncomingMessage): Promise<Reply> {
  const path = url.replace(/\/?(\?.*)?$/, '')
  const route = Object.hasOwn(routes, path) ? routes[path] : undefined
  if (route === undefined) return { code: 404, body: `not found; try ${Object.keys(routes).join(', ')}\n` }
  if (method !== 'GET' && method !== 'HEAD') return { code: 405, body: 'use GET\n' }
  try {
    return await route()
  } catch (error) {
    return { code: 500, body: `${messageOf(error)}\n` }
  }
}

/** Listens, and gives the function that stops doing so. */
export async function serve(
  address: BindAddress,
  routes: Routes,
  logger: Logger,
): Promise<() => Promise<void>> {
  const server = createServer((request, response) => {
    void answer(routes, request).then(({ code, body, type = 'text/plain; charset=utf-8' }) =>
      response.writeHead(code, { 'content-type': type }).end(body),
    )
  })
  try {
    await once(server.listen(address.port, address.host), 'listening')
  } catch (error) {
    throw new InputError(`cannot use ${address.label}: ${messageOf(error)}`, { cause: error })
  }
  server.on('error', (error) => logger.warn({ error: error.message }, 'cannot accept a connection'))
  const { address: host, port } = server.address() as AddressInfo
  logger.info(
    { address: `${isIPv6(host) ? `[${host}]` : host}:${port}`, paths: Object.keys(routes) },
    'serving',
  )
  return () =>
    new Promise((resolve) => {
      server.close(() => resolve())
      server.closeAllConnections()
    })
}
