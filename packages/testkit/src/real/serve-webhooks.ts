import type { ConfigOptions, Runnables } from '@purekube/adapter'
import { configured, type Loop } from '@purekube/adapter/internal/config'
import { routesOf, serveWebhooks, webhookConfigurations } from '@purekube/adapter/internal/webhooks'
import { webhooksOf, withConversions, type WebhookServer } from '@purekube/adapter/internal/webhooks'
import type { JsonObject, Manifest } from '@purekube/core'
import { deriveCrds } from '@purekube/core/internal/shapes'
import { readFileSync } from 'node:fs'
import type { ObjectClient } from './object-client.js'
import type { Sandbox } from './sandbox.js'
import type { Webhooks } from './webhook.js'

const ignore = (): void => undefined

// A function's failure is in the answer that the test gets.
const logger = { debug: ignore, info: ignore, warn: ignore, error: ignore }

/** Serves controllers' webhooks as `run` does, on loopback and with the API server's own certificate. */
export class ControllerWebhooks {
  private readonly servers: WebhookServer[] = []

  constructor(
    private readonly sandbox: Sandbox,
    private readonly client: ObjectClient,
    private readonly webhooks: Webhooks,
    private readonly install: (crds: readonly Manifest[]) => Promise<void>,
  ) {}

  async serve(controllers: Runnables, options: ConfigOptions): Promise<void> {
    await this.serveLoops(configured(controllers, options), { converts: true })
  }

  /** It resolves to what ends their admissions. Without `converts`, the CRDs stay as they are. */
  async serveLoops(
    loops: readonly Loop[],
    { converts }: { converts: boolean },
  ): Promise<() => Promise<void>> {
    const routes = routesOf(loops)
    if (routes.size === 0) throw new Error('serveWebhooks() found no admission or conversion in uses')
    const certName = this.sandbox.path('apiserver.crt')
    const where = { host: '127.0.0.1', port: 0, certName, certKey: this.sandbox.path('apiserver.key') }
    const server = await serveWebhooks(routes, where, { logger })
    server.unref()
    this.servers.push(server)

    const caBundle = readFileSync(certName, 'base64')
    const endpoint = {
      clientConfig: (path: string) => ({ url: `https://127.0.0.1:${server.port}${path}`, caBundle }),
    }
    const { admissions, conversions } = webhooksOf(loops)
    const needed: Manifest[] = []
    for (const crd of withConversions(deriveCrds(loops.flatMap(({ uses }) => uses)), conversions, endpoint))
      if ((crd.spec as JsonObject).conversion || !(await this.client.get(crd))) needed.push(crd)
    if (converts && needed.length > 0) await this.install(needed)
    const removals: (() => Promise<void>)[] = []
    for (const configuration of webhookConfigurations(admissions, { name: 'purekube' }, endpoint))
      removals.push(await this.webhooks.register(configuration))
    return async () => {
      for (const remove of removals) await remove()
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.servers.splice(0).map((server) => server.close()))
  }
}
