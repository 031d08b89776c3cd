// What the controllers of a cluster owe a deletion. A bare API server does none of it.
import { diff, type JsonObject, type Manifest } from '@purekube/core'
import type { TypeInfo } from '../../embedded/cluster.js'
import { isNamespace } from '../../embedded/namespaces.js'
import type { RealApiServer } from '../api-server.js'
import { bodyOf } from '../rest-client.js'
import type { Mirror } from './mirror.js'
import { idOf, pathOf } from './resources.js'

export interface Chore {
  readonly type: TypeInfo
  readonly object: Manifest
  /** A patch of the object. Default: it is to be deleted. */
  readonly patch?: JsonObject
  /** Whether kube-controller-manager's garbage collector would see to it. */
  readonly isGarbage?: boolean
}

const COLLECTORS = new Set(['orphan', 'foregroundDeletion'])
const VOLUME_PROTECTION = 'kubernetes.io/pv-protection'

/** The chores that are due, as the embedded cluster would do them. Each presumes those before it. */
export function* choresOf(mirror: Mirror, emptiesNamespaces: boolean): Generator<Chore> {
  const objects = mirror.objects().filter((object) => emptiesNamespaces || !isNamespace(object))
  const terminating = objects.filter(({ metadata }) => metadata.deletionTimestamp)
  for (const object of terminating) {
    const type = mirror.typeOf(object.apiVersion, object.kind) as TypeInfo
    const { deletionGracePeriodSeconds, finalizers = [] } = object.metadata
    // The embedded cluster has neither of these waits.
    if (deletionGracePeriodSeconds) yield { type, object }
    if (finalizers.includes(VOLUME_PROTECTION))
      yield {
        type,
        object,
        patch: { metadata: { finalizers: finalizers.filter((one) => one !== VOLUME_PROTECTION) } },
      }
  }
  const uids = new Set(objects.map(({ metadata }) => metadata.uid))
  const isOrphan = ({ metadata }: Manifest): boolean =>
    metadata.ownerReferences?.some(({ uid }) => !uids.has(uid)) ?? false
  if (terminating.length === 0 && !objects.some(isOrphan)) return

  const collecting = new Set(terminating.filter(isHeldByCollector).map(({ metadata }) => metadata.uid))
  const copy = mirror.copy(objects)
  for (let seen = copy.version; copy.collectGarbage(); seen = copy.version) {
    for (const { type, before, after } of copy.history.slice(seen)) {
      if (before === null) continue
      const owners = before.metadata.ownerReferences ?? []
      const isGarbage = before.metadata.deletionTimestamp
        ? isHeldByCollector(before)
        : isOrphan(before) || owners.some(({ uid }) => collecting.has(uid))
      yield { type, object: before, patch: patchOf(before, after), isGarbage }
    }
  }
}

const isHeldByCollector = ({ metadata }: Manifest): boolean =>
  metadata.finalizers?.some((one) => COLLECTORS.has(one)) ?? false

function patchOf(before: Manifest, after: Manifest | null): JsonObject | undefined {
  if (!before.metadata.deletionTimestamp && (after === null || after.metadata.deletionTimestamp))
    return undefined
  const held = (object: Manifest | null): object => ({
    finalizers: object?.metadata.finalizers,
    ownerReferences: (object ?? before).metadata.ownerReferences,
  })
  const metadata = diff(held(before), held(after)) as JsonObject | undefined
  return metadata && { metadata }
}

/** Carries a chore out. An object that has gone needs none. */
export async function carryOut(server: RealApiServer, { type, object, patch }: Chore): Promise<void> {
  const path = pathOf(type, object)
  const { name, deletionTimestamp } = object.metadata
  const send = async (method: string, to: string, body: JsonObject): Promise<void> => {
    const reply = await server.request(method, to, body)
    if (reply.code !== 404) bodyOf(reply, `finish the deletion of ${idOf(object)}`)
  }
  if (patch) return send('PATCH', path, patch)
  if (isNamespace(object) && deletionTimestamp)
    return send('PUT', `${path}/finalize`, { metadata: { name }, spec: {} })
  return send('DELETE', path, { gracePeriodSeconds: 0, propagationPolicy: 'Background' })
}
