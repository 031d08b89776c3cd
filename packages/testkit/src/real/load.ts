import { diff, jsonEqual, type Json, type JsonObject, type Manifest } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import pMap from 'p-map'
import type { ObjectClient } from './object-client.js'

const SET_BY_SERVER = {
  uid: undefined,
  resourceVersion: undefined,
  generation: undefined,
  creationTimestamp: undefined,
  deletionTimestamp: undefined,
  deletionGracePeriodSeconds: undefined,
  managedFields: undefined,
}

interface Entry {
  readonly given: Manifest
  readonly body: Manifest
  /** The uids of the loaded objects that this one mentions, its own included. */
  readonly mentions: readonly string[]
  sent: Manifest
  stored: Manifest
}

/** Makes the objects exist as the manifests describe them, and gives them as stored, in the same order. */
export async function load(client: ObjectClient, manifests: readonly Manifest[]): Promise<Manifest[]> {
  const givenUids = new Set(manifests.flatMap(({ metadata }) => metadata.uid ?? []))
  const realUids = new Map<string, string>()
  const remap = (body: Manifest): Manifest =>
    mapValues(body, (text) => realUids.get(text) ?? text) as Manifest
  const entries = manifests.map((given) => entryOf(given, givenUids))
  const namespaces = new Map<string, Promise<Manifest>>()

  const ensureNamespace = (name: string): Promise<Manifest> => {
    const wanted = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } }
    const ensured = namespaces.get(name) ?? client.get(wanted).then((found) => found ?? client.create(wanted))
    namespaces.set(name, ensured)
    return ensured
  }

  const create = async (entry: Entry): Promise<void> => {
    const { apiVersion, kind, metadata } = entry.given
    if ((await client.resourceOf(entry.given)).namespaced)
      await ensureNamespace(metadata.namespace ?? 'default')
    entry.sent = withoutOwners(remap(entry.body), givenUids)
    entry.stored =
      apiVersion === 'v1' && kind === 'Namespace'
        ? await client.patch(await ensureNamespace(metadata.name), entry.sent)
        : await client.create(entry.sent)
    if (metadata.uid && entry.stored.metadata.uid) realUids.set(metadata.uid, entry.stored.metadata.uid)
  }

  const complete = async (entry: Entry): Promise<void> => {
    const wanted = remap(entry.body)
    const late = diff(entry.sent, wanted)
    if (late) entry.stored = await client.patch(entry.stored, late)
    if (wanted.status && !jsonEqual(wanted.status, entry.stored.status)) {
      const { statusSubresource } = await client.resourceOf(wanted)
      if (statusSubresource) entry.stored = await client.patchStatus(entry.stored, { status: wanted.status })
    }
    if (entry.given.metadata.deletionTimestamp) {
      await client.delete(entry.stored)
      entry.stored = (await client.get(entry.stored)) ?? entry.stored
    }
  }

  for (let waiting = entries; waiting.length > 0;) {
    const ready = waiting.filter(({ given, mentions }) =>
      mentions.every((uid) => realUids.has(uid) || uid === given.metadata.uid),
    )
    // Objects that mention each other in a circle are created as they are, and mended afterwards.
    const batch = new Set(ready.length > 0 ? ready : waiting)
    await forEach(batch, create)
    waiting = waiting.filter((entry) => !batch.has(entry))
  }
  await forEach(entries, (entry) =>
    complete(entry).catch(async (error: unknown) => {
      // The garbage collector may have taken an object whose owner is missing.
      if (await client.get(entry.stored)) throw error
    }),
  )
  return entries.map(({ stored }) => stored)
}

/** Fails only when every request has ended, so that none lands after the caller has tidied up. */
async function forEach(entries: Iterable<Entry>, step: (entry: Entry) => Promise<void>): Promise<void> {
  const errors: unknown[] = []
  const attempt = (entry: Entry): unknown =>
    errors.length > 0 || step(entry).catch((error) => errors.push(error))
  await pMap(entries, attempt, { concurrency: 16 })
  if (errors.length > 0) throw errors[0]
}

function entryOf(given: Manifest, givenUids: ReadonlySet<string>): Entry {
  const body = { ...withoutClusterIps(given), metadata: { ...given.metadata, ...SET_BY_SERVER } }
  const mentions: string[] = []
  mapValues(body, (text) => {
    if (givenUids.has(text)) mentions.push(text)
    return text
  })
  return { given, body, mentions, sent: body, stored: body }
}

/** The addresses that another cluster assigned may lie outside this one's range. */
function withoutClusterIps(given: Manifest): Manifest {
  const spec = given.spec as JsonObject | undefined
  if (given.apiVersion !== 'v1' || given.kind !== 'Service' || spec?.clusterIP === 'None') return given
  return { ...given, spec: { ...spec, clusterIP: undefined, clusterIPs: undefined } }
}

/** The garbage collector would delete an object whose owner has not been created yet. */
function withoutOwners(body: Manifest, uids: ReadonlySet<string>): Manifest {
  if (!body.metadata.ownerReferences?.some(({ uid }) => uids.has(uid))) return body
  return { ...body, metadata: { ...body.metadata, ownerReferences: undefined } }
}

/** Replaces each string that could be a uid. Names stay, since a hand-written uid may equal one. */
export function mapValues(value: Json | undefined, replace: (text: string) => string): Json | undefined {
  if (typeof value === 'string') return replace(value)
  if (isList(value)) return (value as readonly Json[]).map((item) => mapValues(item, replace) ?? null)
  if (!isRecord(value)) return value
  return Object.fromEntries(
    Object.entries(value as JsonObject).map(([name, item]) => [
      name,
      name === 'name' || name === 'namespace' ? item : mapValues(item, replace),
    ]),
  )
}
