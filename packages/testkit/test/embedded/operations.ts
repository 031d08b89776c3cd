import type { ApiRequest } from '@purekube/adapter/internal/ports'
import type { JsonObject, Manifest } from '@purekube/core'
import type { EmbeddedCluster } from '../../src/embedded/cluster.js'
import { KINDS, type Chance } from './contents.js'

export const NAMESPACES = ['left', 'left-over'] as const

const WRONG_UID = 'ffffffff-ffff-4fff-8fff-ffffffffffff'
const SELECTORS = [
  '',
  '',
  'app=a',
  'app==b',
  'app!=a',
  'app',
  '!app',
  'app in (a, b),tier',
  'app notin (b)',
  'tier=',
  'app in a',
  'a b=c',
]

const owner = (name: string, controller?: boolean) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  name,
  uid: `uid-${name}`,
  controller,
})

function metadataOf({ sometimes, rarely }: Chance): JsonObject {
  return {
    labels:
      rarely({ app: 'not valid' }, { 'a/b/c': '' }, { app: 'x'.repeat(64) }) ??
      sometimes({}, { app: 'a' }, { app: 'b', tier: '' }, null),
    annotations: rarely({ 'not valid': '' }) ?? sometimes({}, { Note: 'any text' }, null),
    finalizers:
      rarely(['bare'], ['not valid']) ??
      sometimes([], null, ['example.com/a'], ['example.com/a'], ['example.com/a', 'example.com/b']),
    ownerReferences:
      rarely([owner('a', true), owner('b', true)], [{ ...owner('a'), uid: '' }]) ??
      sometimes([], [owner('a', true)], [owner('a', true), owner('b', false)], [owner('b'), owner('b')]),
    generation: rarely(9),
    creationTimestamp: rarely('2001-01-01T00:00:00Z'),
    deletionTimestamp: rarely('2001-01-01T00:00:00Z'),
  }
}

/** One request that makes sense, most of the time, in the cluster's present state. */
export function nextOperation(dice: Chance, cluster: EmbeddedCluster): ApiRequest {
  const { pick, sometimes, rarely } = dice
  const { apiVersion, kind, plural, content } = pick(...KINDS)
  const collection = { apiVersion, plural, namespace: kind === 'Planet' ? undefined : pick(...NAMESPACES) }
  const name = pick('a', 'a-b', 'b')
  const current = cluster.find(collection, name)
  const olderVersion = cluster.history.findLast(({ after }) => after && after !== current)?.after?.metadata
    .resourceVersion
  const guards = {
    resourceVersion: pick(
      undefined,
      undefined,
      olderVersion,
      ...Array<string | undefined>(4).fill(current?.metadata.resourceVersion),
    ),
    uid: pick(WRONG_UID, ...Array<undefined>(6), ...Array<string | undefined>(3).fill(current?.metadata.uid)),
  }
  const subresource = pick(undefined, undefined, undefined, 'status')
  const fresh = (metadata: JsonObject): Manifest => ({
    apiVersion,
    kind,
    ...content(dice),
    metadata: { name, ...metadataOf(dice), ...metadata },
  })
  const patch = (body: JsonObject, metadata?: JsonObject): ApiRequest => ({
    ...collection,
    verb: 'patch',
    patchType: 'application/merge-patch+json',
    name,
    subresource,
    body: { ...body, metadata: { ...metadata, ...guards } },
  })

  if (dice.next() < (current ? 0.05 : 0.7)) {
    const flaw = sometimes(
      { name: 'Capital' },
      { name: 'a'.repeat(21) },
      { name: '' },
      { namespace: 'other' },
      { resourceVersion: '5' },
    )
    return { ...collection, verb: 'create', body: fresh({ uid: sometimes(WRONG_UID), ...flaw }) }
  }
  // Of the other kinds, the real server or earlier tests have objects in further namespaces.
  const listed =
    kind === 'Gadget' || kind === 'Deployment' ? pick(undefined, collection.namespace) : collection.namespace
  return pick<(() => ApiRequest)[]>(
    () => ({ ...collection, verb: 'get', name }),
    () => ({
      ...collection,
      namespace: listed,
      verb: 'list',
      labelSelector: pick(...SELECTORS),
      limit: pick(0, 1, 2),
    }),
    () => ({
      ...collection,
      verb: 'update',
      name,
      subresource,
      body: fresh({ ...guards, name: rarely('other') ?? name }),
    }),
    () => ({ ...collection, verb: 'update', name, subresource, body: current ?? fresh({}) }),
    () => patch(content(dice)),
    () => patch(content(dice), metadataOf(dice)),
    () => patch({}, metadataOf(dice)),
    () => patch({}, pick(undefined, { finalizers: null }, { labels: { app: null } })),
    () => ({ ...collection, verb: 'delete', name }),
    () => ({ ...collection, verb: 'delete', name, preconditions: guards }),
  )()
}
