import type { Manifest } from '@purekube/core'
import { expects, vital, type Signature } from '@purekube/core/internal/model'
import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { KUBELET_OPTIONS } from '../neighbours/node.js'
import { vetOptions } from '../scenario/options.js'
import type { ApiServerOptions, RealApiServer } from './api-server.js'
import { readAuditLog } from './audit-log.js'
import { findBinaries } from './binaries/find.js'
import { eventually } from './eventually.js'
import { apiServerFlags, controllerManagerFlags, controllersOf, ETCD_FLAGS, ETCD_SOCKET } from './flags.js'
import { installCrds } from './install-crds.js'
import { launchKubeApiServer, randomPort } from './kube-apiserver.js'
import { Kubelet } from './kubelet.js'
import { load } from './load.js'
import { ObjectClient } from './object-client.js'
import { RestClient } from './rest-client.js'
import { Sandbox, type Daemon } from './sandbox.js'
import { ControllerWebhooks } from './serve-webhooks.js'
import { KUBELET_USER, Users } from './users.js'
import { Webhooks } from './webhook.js'

const OPTIONS: Signature<keyof ApiServerOptions> = {
  known: {
    crds: expects.list,
    garbageCollector: expects.boolean,
    controllers: vital(expects.strings),
    workloads: vital({
      expected: 'a boolean, or the options of the kubelet',
      is: (value) => expects.boolean.is(value) || expects.object.is(value),
    }),
    webhooks: vital(expects.boolean),
    audit: expects.boolean,
    users: expects.strings,
    admissionPlugins: vital(expects.strings),
  },
}

/** What the test kit knows of a server that it has started, beyond the public interface. */
interface Innards {
  readonly collectsGarbage: boolean
  readonly webhooks: ControllerWebhooks | undefined
}

const innards = new WeakMap<RealApiServer, Innards>()

export const innardsOf = (server: RealApiServer): Innards | undefined => innards.get(server)

/**
 * Starts etcd and kube-apiserver, on Linux or macOS. The binaries come from `KUBEBUILDER_ASSETS`, `PATH` or
 * `~/.cache/purekube`. Missing ones are installed in that cache, from conda-forge or the envtest releases.
 */
export async function startApiServer(options: ApiServerOptions = {}): Promise<RealApiServer> {
  vetOptions('startApiServer', options, OPTIONS)
  const users = new Users(options.users ?? [])
  const kubeletOptions = typeof options.workloads === 'object' ? options.workloads : {}
  vetOptions('startApiServer: workloads', kubeletOptions, KUBELET_OPTIONS)
  const controllers = controllersOf(options)
  const binaries = await findBinaries(controllers.length > 0)
  const sandbox = new Sandbox()
  try {
    const etcd = sandbox.start(binaries.etcd, ETCD_FLAGS)
    await awaitDaemon(etcd, 'etcd to listen', () => existsSync(sandbox.path(ETCD_SOCKET)))
    const tokenFile = sandbox.write('tokens.csv', users.tokenFile())
    const flags = apiServerFlags(sandbox, tokenFile, options)
    const launch = { sandbox, binary: binaries.apiServer, flags, token: users.tokenOf('admin') }
    let running = await launchKubeApiServer({ ...launch, port: randomPort })
    const { http, port } = running
    const client = new ObjectClient(http)
    const kubeconfigFor = (user: string): string => {
      const content = users.kubeconfig(user, http.url, http.certificate)
      const name = `${user.replaceAll(':', '+')}.kubeconfig`
      return existsSync(sandbox.path(name)) ? sandbox.path(name) : sandbox.write(name, content)
    }

    let collector: Daemon | undefined
    const install = async (crds: readonly Manifest[]): Promise<void> => {
      await installCrds(client, crds)
      if (!binaries.controllerManager) return
      // A running collector would take up to 30 seconds to notice the new kinds.
      await collector?.kill()
      collector = sandbox.start(
        binaries.controllerManager,
        controllerManagerFlags(kubeconfigFor('garbage-collector'), controllers),
      )
      await awaitCollection(client, collector)
    }
    await install(options.crds ?? [])
    const asKubelet = new RestClient(http.url, http.certificate, users.tokenOf(KUBELET_USER))
    const kubelet = options.workloads ? new Kubelet(asKubelet, kubeletOptions) : undefined
    await kubelet?.start()
    const webhooks = options.webhooks ? new Webhooks(sandbox, http, client) : undefined
    const served = webhooks && new ControllerWebhooks(sandbox, client, webhooks, install)

    const server: RealApiServer = {
      url: http.url,
      kubeconfig: kubeconfigFor('admin'),
      kubeconfigFor,
      installCrds: install,
      async load(manifests) {
        const isCrd = ({ kind }: Manifest): boolean => kind === 'CustomResourceDefinition'
        if (manifests.some(isCrd)) await install(manifests.filter(isCrd))
        const others = manifests.filter((manifest) => !isCrd(manifest))
        const stored = await load(client, others)
        const storedAs = async (given: Manifest): Promise<Manifest> =>
          (isCrd(given) ? await client.get(given) : stored.shift()) ?? given
        return Promise.all(manifests.map(storedAs))
      },
      get: (reference) => client.get(reference),
      list: (type, filter) => client.list(type, filter),
      create: (manifest) => client.create(manifest),
      patch: (reference, patch) => client.patch(reference, patch),
      patchStatus: (reference, patch) => client.patchStatus(reference, patch),
      delete: (reference) => client.delete(reference),
      request: (method, path, body) => http.request(method, path, body),
      async serveMutatingWebhook(type, mutate) {
        if (!webhooks) throw new Error('serveMutatingWebhook() needs startApiServer({ webhooks: true })')
        return webhooks.serve(type, mutate)
      },
      async serveWebhooks(controllers, settings = {}) {
        if (!served) throw new Error('serveWebhooks() needs startApiServer({ webhooks: true })')
        vetOptions('serveWebhooks', settings, { known: { config: vital(expects.object) } })
        await served.serve(controllers, settings)
      },
      async requests() {
        if (!options.audit) throw new Error('requests() needs startApiServer({ audit: true })')
        return readAuditLog(sandbox.path('audit.log'))
      },
      async restart({ downtimeSeconds = 0 } = {}) {
        await running.daemon.kill()
        http.disconnect()
        await sleep(downtimeSeconds * 1000)
        running = await launchKubeApiServer({ ...launch, port: () => port })
      },
      async stop() {
        http.disconnect()
        webhooks?.close()
        await sandbox.close()
        await served?.close()
        await kubelet?.stop()
      },
    }
    innards.set(server, { collectsGarbage: controllers.length > 0, webhooks: served })
    return server
  } catch (error) {
    await sandbox.close()
    throw error
  }
}

/** The collector has no readiness endpoint, so it is given an orphan to delete. */
async function awaitCollection(client: ObjectClient, collector: Daemon): Promise<void> {
  const name = 'purekube-orphan'
  const type = { apiVersion: 'v1', kind: 'ConfigMap' }
  const ownerReferences = [{ ...type, name: 'purekube-absent', uid: 'absent' }]
  const orphan = await client.create({ ...type, metadata: { name, namespace: 'default', ownerReferences } })
  await awaitDaemon(collector, 'the garbage collector to start', async () => !(await client.get(orphan)))
}

async function awaitDaemon(
  daemon: Daemon,
  what: string,
  isReady: () => boolean | Promise<boolean>,
): Promise<void> {
  const check = async (): Promise<void> => {
    if (!daemon.failure() && !(await isReady())) throw new Error(`Gave up waiting for ${what}`)
  }
  await eventually(check, { timeoutSeconds: 100 })
  if (daemon.failure()) throw new Error(daemon.failure())
}
