import type { JsonObject, Manifest } from '@purekube/core'
import { advise, expects, vital, type Signature } from '@purekube/core/internal/model'
import { vetOptions } from '../scenario/options.js'
import { bodyOf, type RestClient } from './rest-client.js'

/** Names a kind. Any manifest or kind definition fits. */
export interface TypeId {
  /** Such as `v1` or `apps/v1`. */
  readonly apiVersion: string
  /** Such as `ConfigMap`. */
  readonly kind: string
}

/** Names an object. Any manifest fits. */
export interface ObjectId extends TypeId {
  /** The namespace defaults to `default`, and is ignored for a cluster-scoped kind. */
  readonly metadata: { readonly name: string; readonly namespace?: string }
}

/** Narrows a list. */
export interface ListFilter {
  /** The default is all namespaces. */
  readonly namespace?: string
  /** In the API's text form, such as `app=web,tier!=db`. */
  readonly labelSelector?: string
}

type DiscoveredResource = { readonly name: string; readonly kind: string; readonly namespaced: boolean }

interface Resource {
  readonly plural: string
  readonly namespaced: boolean
  readonly statusSubresource: boolean
}

const rootOf = (apiVersion: string): string => (apiVersion.includes('/') ? '/apis/' : '/api/') + apiVersion

const nameOf = ({ kind, metadata }: ObjectId): string => `${kind} ${metadata.name}`

const LIST_FILTER: Signature<keyof ListFilter> = {
  known: { namespace: vital(expects.string), labelSelector: vital(expects.string) },
  refused: advise(['selector', 'labels', 'matchLabels'], `write { labelSelector: 'key=value' }`),
}

/** Reads and writes objects of any kind that the server's discovery lists. */
export class ObjectClient {
  private readonly discovered = new Map<string, readonly DiscoveredResource[]>()

  constructor(private readonly http: RestClient) {}

  async get(reference: ObjectId): Promise<Manifest | null> {
    const reply = await this.http.request('GET', await this.objectPath(reference))
    return reply.code === 404 ? null : (bodyOf(reply, `get ${nameOf(reference)}`) as Manifest)
  }

  async list(type: TypeId, filter: ListFilter = {}): Promise<Manifest[]> {
    vetOptions('list', filter, LIST_FILTER)
    const { namespace, labelSelector = '' } = filter
    const query = new URLSearchParams({ labelSelector }).toString()
    const reply = await this.http.request('GET', `${await this.collectionPath(type, namespace)}?${query}`)
    const items = bodyOf(reply, `list ${type.kind}`).items as readonly Manifest[]
    // The items of a built-in kind's list do not say what they are.
    return items.map((item) => ({ ...item, apiVersion: type.apiVersion, kind: type.kind }))
  }

  async create(manifest: Manifest): Promise<Manifest> {
    const path = await this.collectionPath(manifest, manifest.metadata.namespace ?? 'default')
    return bodyOf(await this.http.request('POST', path, manifest), `create ${nameOf(manifest)}`) as Manifest
  }

  async patch(reference: ObjectId, patch: JsonObject, suffix: '' | '/status' = ''): Promise<Manifest> {
    const reply = await this.http.request('PATCH', (await this.objectPath(reference)) + suffix, patch)
    return bodyOf(reply, `patch ${nameOf(reference)}${suffix}`) as Manifest
  }

  async patchStatus(reference: ObjectId, patch: JsonObject): Promise<Manifest> {
    return this.patch(reference, patch, (await this.resourceOf(reference)).statusSubresource ? '/status' : '')
  }

  async delete(reference: ObjectId): Promise<void> {
    const options = { propagationPolicy: 'Background' }
    const reply = await this.http.request('DELETE', await this.objectPath(reference), options)
    if (reply.code !== 404) bodyOf(reply, `delete ${nameOf(reference)}`)
  }

  async resourceOf({ apiVersion, kind }: TypeId): Promise<Resource> {
    const isWanted = (each: DiscoveredResource): boolean => each.kind === kind && !each.name.includes('/')
    let resources = this.discovered.get(apiVersion) ?? []
    if (!resources.some(isWanted)) resources = await this.discover(apiVersion)
    const found = resources.find(isWanted)
    if (!found) throw new Error(`The API server has no kind ${kind} in ${apiVersion}: install its CRD first`)
    const statusSubresource = resources.some(({ name }) => name === `${found.name}/status`)
    return { plural: found.name, namespaced: found.namespaced, statusSubresource }
  }

  forgetDiscovery(): void {
    this.discovered.clear()
  }

  private async discover(apiVersion: string): Promise<readonly DiscoveredResource[]> {
    const reply = await this.http.request('GET', rootOf(apiVersion))
    if (reply.code === 404) return []
    const resources = bodyOf(reply, `discover ${apiVersion}`).resources as readonly DiscoveredResource[]
    this.discovered.set(apiVersion, resources)
    return resources
  }

  private async collectionPath(type: TypeId, namespace: string | undefined): Promise<string> {
    const { plural, namespaced } = await this.resourceOf(type)
    return `${rootOf(type.apiVersion)}${namespaced && namespace ? `/namespaces/${namespace}` : ''}/${plural}`
  }

  private async objectPath(reference: ObjectId): Promise<string> {
    const { name, namespace = 'default' } = reference.metadata
    return `${await this.collectionPath(reference, namespace)}/${encodeURIComponent(name)}`
  }
}
