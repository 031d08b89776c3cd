import { randomInt } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { eventually } from './eventually.js'
import type { Flags } from './flags.js'
import { bodyOf, RestClient } from './rest-client.js'
import type { Daemon, Sandbox } from './sandbox.js'

const ATTEMPTS = 10

export interface Launch {
  readonly sandbox: Sandbox
  readonly binary: string
  readonly flags: Flags
  readonly token: string
  /** Asked again after each clash. */
  readonly port: () => number
}

export interface KubeApiServer {
  readonly daemon: Daemon
  readonly port: number
  readonly http: RestClient
}

/** Below the ports that outgoing connections take, so that it stays free during a restart. */
export const randomPort = (): number => randomInt(20_000, 32_768)

/** Starts kube-apiserver, and waits until it is ready. */
export async function launchKubeApiServer(launch: Launch): Promise<KubeApiServer> {
  const { sandbox, binary, flags, token, port } = launch
  for (let attempt = 1; ; attempt++) {
    const chosen = port()
    const daemon = sandbox.start(binary, { ...flags, 'secure-port': chosen })
    const probe = async (): Promise<RestClient | string> =>
      daemon.failure() ?? (await connect(sandbox, chosen, token))
    const result = await eventually(probe, { timeoutSeconds: 100 })
    if (typeof result !== 'string') return { daemon, port: chosen, http: result }
    if (attempt === ATTEMPTS || !result.includes('address already in use')) throw new Error(result)
  }
}

async function connect(sandbox: Sandbox, port: number, token: string): Promise<RestClient> {
  const certificate = readFileSync(sandbox.path('apiserver.crt'), 'utf8')
  const http = new RestClient(`https://127.0.0.1:${port}`, certificate, token)
  try {
    // The namespace and the range of Service addresses appear a moment after readiness.
    for (const path of ['/readyz', '/api/v1/namespaces/default/services/kubernetes']) {
      bodyOf(await http.request('GET', path), `see kube-apiserver become ready at ${path}`)
    }
    return http
  } finally {
    http.disconnect()
  }
}
