import { apiGroup, jsonEqual, type JsonObject, type Manifest } from '@purekube/core'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import type { AddressInfo, Socket } from 'node:net'
import { json } from 'node:stream/consumers'
import { eventually } from './eventually.js'
import type { ObjectClient, TypeId } from './object-client.js'
import type { RestClient } from './rest-client.js'
import type { Sandbox } from './sandbox.js'

type Mutate = (object: Manifest) => Manifest | Promise<Manifest>

interface Review {
  readonly request: { readonly uid: string; readonly object: Manifest }
}

const PROBE = 'purekube-probe'

/** Serves functions as mutating webhooks on loopback, with the API server's own certificate. */
export class Webhooks {
  private readonly handlers = new Map<string, Mutate>()
  private readonly server
  private registered = 0
  private listening: Promise<unknown> | undefined

  constructor(
    sandbox: Sandbox,
    private readonly http: RestClient,
    private readonly client: ObjectClient,
  ) {
    const tls = { cert: http.certificate, key: readFileSync(sandbox.path('apiserver.key')) }
    this.server = createServer(tls, (request, response) => {
      const mutate = this.handlers.get(request.url?.split(/[/?]/)[1] ?? '') ?? refuseProbe
      json(request)
        .then((review) => answer(review as Review, mutate))
        .then((reply) => response.setHeader('content-type', 'application/json').end(JSON.stringify(reply)))
        .catch(() => response.writeHead(400).end())
    })
    this.server.on('connection', (socket: Socket) => socket.unref()).unref()
  }

  async serve(type: TypeId, mutate: Mutate): Promise<() => Promise<void>> {
    const { plural } = await this.client.resourceOf(type)
    await this.listen()
    const name = `function-${this.handlers.size}`
    this.handlers.set(name, mutate)
    return this.register({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'MutatingWebhookConfiguration',
      metadata: { name },
      webhooks: [this.webhook(name, type.apiVersion, plural)],
    })
  }

  /** Creates a configuration under a name of its own. It resolves once that is in effect, to what removes it. */
  async register(given: Manifest): Promise<() => Promise<void>> {
    await this.listen()
    // Webhooks are called in the order of their names.
    const name = `purekube-${String(this.registered++).padStart(4, '0')}`
    const configuration = await this.client.create({
      ...given,
      metadata: { name },
      webhooks: [
        ...(given.webhooks as readonly JsonObject[]),
        { ...this.webhook(PROBE, 'v1', 'configmaps'), objectSelector: { matchLabels: { [PROBE]: name } } },
      ],
    })
    await this.awaitProbe(name, true)
    return async () => {
      await this.client.delete(configuration)
      await this.awaitProbe(name, false)
    }
  }

  close(): void {
    this.server.close().closeAllConnections()
  }

  private listen(): Promise<unknown> {
    this.listening ??= once(this.server.listen(0, '127.0.0.1'), 'listening')
    return this.listening
  }

  private webhook(name: string, apiVersion: string, plural: string): JsonObject {
    const { port } = this.server.address() as AddressInfo
    const caBundle = Buffer.from(this.http.certificate).toString('base64')
    const resource = { apiGroups: [apiGroup(apiVersion)], apiVersions: apiVersion.split('/').slice(-1) }
    return {
      name: `${name}.example.com`,
      clientConfig: { url: `https://127.0.0.1:${port}/${name}`, caBundle },
      rules: [{ ...resource, resources: [plural], operations: ['CREATE', 'UPDATE'] }],
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
    }
  }

  /** A configuration takes effect a moment after it is stored. Its last webhook shows when. */
  private async awaitProbe(name: string, inEffect: boolean): Promise<void> {
    const probe = { metadata: { name: PROBE, labels: { [PROBE]: name } } }
    await eventually(async () => {
      // Controllers' webhooks spare this namespace, so none of them refuses the probe first.
      const { body } = await this.http.request(
        'POST',
        '/api/v1/namespaces/kube-system/configmaps?dryRun=All',
        probe,
      )
      if (JSON.stringify(body).includes(PROBED) !== inEffect)
        throw new Error(
          `The webhook ${name} is ${inEffect ? 'not' : 'still'} called: ${JSON.stringify(body)}`,
        )
    })
  }
}

const PROBED = 'the probe arrived'

function refuseProbe(): never {
  throw new Error(PROBED)
}

async function answer({ request: { uid, object } }: Review, mutate: Mutate): Promise<JsonObject> {
  const review = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview' }
  try {
    const mutated = await mutate(structuredClone(object))
    if (!mutated) throw new Error('the function of serveMutatingWebhook must return the object')
    const patch = Buffer.from(JSON.stringify(jsonPatch(object, mutated))).toString('base64')
    return { ...review, response: { uid, allowed: true, patchType: 'JSONPatch', patch } }
  } catch (error) {
    return { ...review, response: { uid, allowed: false, status: { message: String(error) } } }
  }
}

/** Replaces each top-level member that differs. The server works out for itself which fields changed. */
const jsonPatch = (before: JsonObject, after: JsonObject): JsonObject[] =>
  Object.keys({ ...before, ...after })
    .filter((name) => !jsonEqual(before[name], after[name]))
    .map((name) => ({
      op: after[name] === undefined ? 'remove' : 'add',
      path: `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`,
      value: after[name],
    }))
