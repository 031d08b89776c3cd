import { expect } from '@jest/globals'
import { HttpClient } from '@purekube/adapter/internal/http'
import { DEFAULT_FIELD_MANAGER, type ApiRequest, type Collection } from '@purekube/adapter/internal/ports'
import { jsonEqual, type JsonObject, type Manifest } from '@purekube/core'
import { eventually, type RawReply, type RealApiServer } from '@purekube/testkit'
import { isLeft } from 'fp-ts/lib/Either.js'
import type { IncomingMessage } from 'node:http'
import { get } from 'node:https'
import { createInterface } from 'node:readline'
import { EmbeddedCluster } from '../../src/embedded/cluster.js'
import { credentialsOf } from '../real/kubeconfig.js'
import { crds } from './crds.js'

export interface Outcome {
  /** 200 for any success. */
  code: number
  reason?: string
  message?: string
  body?: Manifest
}

const METHODS = { get: 'GET', list: 'GET', create: 'POST', update: 'PUT', patch: 'PATCH', delete: 'DELETE' }
export const APPLY = 'application/apply-patch+yaml'
const OPAQUE = ['uid', 'resourceVersion', 'clusterIP', 'clusterIPs']

function pathOf({ apiVersion, plural, namespace }: Collection) {
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${plural}`
}

/** Rewrites every member of a JSON value, given its name. Opaque items go by their list's name. */
function rewrite<T>(value: T, change: (name: string, value: unknown) => unknown): T {
  return JSON.parse(JSON.stringify(value), (name, item: unknown) =>
    Array.isArray(item) && OPAQUE.includes(name) ? item.map((one) => change(name, one)) : change(name, item),
  ) as T
}

const withoutClock = <T>(value: T) =>
  rewrite(value, (name, item) =>
    name === 'managedFields' ? undefined : /^(creation|deletion)Timestamp$/.test(name) ? typeof item : item,
  )

/**
 * A real and an embedded server that get the same requests, and must give the same answers.
 * Tests speak in the embedded one's uids, versions and addresses, which pair one to one with the real ones.
 */
export class Twins {
  readonly embedded: EmbeddedCluster
  private http: HttpClient | undefined
  private readonly toReal = new Map<unknown, unknown>()
  private readonly toEmbedded = new Map<unknown, unknown>()

  constructor(
    readonly real: RealApiServer,
    definitions = crds,
  ) {
    this.embedded = new EmbeddedCluster({ now: () => 1_700_000_000_000, crds: definitions })
  }

  async send(request: ApiRequest): Promise<Outcome> {
    const before = this.embedded.version
    const ours = this.embedded.handle(request)
    const { code, body: reply } = await this.sendToReal(request)
    const body = this.embedded.history[before]?.after === null ? asIfStored(reply) : reply
    const outcome: Outcome = isLeft(ours)
      ? { code: 0, ...ours.left }
      : { code: 200, body: ours.right as Manifest }
    const theirs: Outcome =
      code < 300 ? { code: 200, body: body as Manifest } : { code, reason: '', ...(body as object) }
    this.expectSame(comparable(outcome), comparable(theirs), request)
    return outcome
  }

  /** Compares the managedFields that a `get` shows, which `send` leaves aside, and gives them. */
  async managers(object: Collection & { name: string }, context: unknown = object) {
    const { apiVersion, plural, namespace, name } = object
    const request = { apiVersion, plural, namespace, name, verb: 'get' } as const
    const [ours, theirs] = [this.embedded.handle(request), await this.sendToReal(request)]
    const managers = managersIn(isLeft(ours) ? undefined : ours.right)
    // An owner reference is keyed by its uid.
    const translated = JSON.stringify(managersIn(theirs.body)).replace(
      /[\da-f-]{36}/g,
      (uid) => (this.toEmbedded.get(uid) as string | undefined) ?? uid,
    )
    this.expectSame(managers, JSON.parse(translated), context)
    return managers
  }

  /** Follows all the pages of a list on each server, and gives the embedded one's. */
  async list(request: ApiRequest & { verb: 'list' }) {
    const ours = await pages(request, (next) => {
      const reply = this.embedded.handle(next)
      return isLeft(reply) ? { code: 0, ...reply.left, body: {} } : { code: 200, body: reply.right }
    })
    this.expectSame(ours, await pages(request, (next) => this.sendToReal(next)), request)
    return ours
  }

  /** Starts a watch on each server. The function that it gives compares their events, and ends them. */
  async watch(collection: Collection) {
    const since = this.embedded.version
    const { body } = await this.real.request('GET', pathOf(collection))
    const { server, ca, token } = credentialsOf(this.real.kubeconfig)
    const url = `${server}${pathOf(collection)}?watch=1&resourceVersion=${(body as Manifest).metadata.resourceVersion}`
    const stream = await new Promise<IncomingMessage>((resolve, reject) =>
      get(url, { ca, headers: { authorization: `Bearer ${token}` } }, resolve).on('error', reject),
    )
    const theirs: unknown[] = []
    const lines = createInterface(stream).on('line', (line) => theirs.push(JSON.parse(line)))
    // The stream breaks when the server stops after a failed test.
    lines.on('error', () => lines.close())
    return async () => {
      const ours = this.embedded.eventsSince(collection, since)
      await eventually(() => expect(theirs.length).toBeGreaterThanOrEqual(ours.length))
      stream.destroy()
      theirs.forEach((event, at) => this.expectSame(ours[at] ?? null, event, collection))
      return ours
    }
  }

  expectSame(ours: unknown, theirs: unknown, context: unknown) {
    this.pair(ours, theirs, '')
    const translated = rewrite(theirs, (name, value) =>
      OPAQUE.includes(name) && value !== 'None'
        ? (this.toEmbedded.get(value) ?? `real ${String(value)}`)
        : value,
    )
    try {
      expect(withoutClock(ours)).toEqual(withoutClock(translated))
    } catch (error) {
      throw new Error(`The servers differ on ${JSON.stringify(context)}\n${(error as Error).message}`, {
        cause: error,
      })
    }
  }

  private pair(ours: unknown, theirs: unknown, name: string) {
    if (typeof ours === 'object' && typeof theirs === 'object' && ours && theirs) {
      for (const [key, value] of Object.entries(ours)) {
        this.pair(value, (theirs as JsonObject)[key], Array.isArray(ours) ? name : key)
      }
    } else if (OPAQUE.includes(name) && !this.toReal.has(ours) && !this.toEmbedded.has(theirs)) {
      this.toReal.set(ours, theirs)
      this.toEmbedded.set(theirs, ours)
    }
  }

  private async sendToReal(given: ApiRequest): Promise<RawReply> {
    // The version 1 is sent as it is where it means "only if absent".
    const onlyIfAbsent =
      'patchType' in given && given.patchType === APPLY && !(given.body as Manifest).metadata?.uid
    const request = rewrite(given, (name, value) =>
      OPAQUE.includes(name) && !(onlyIfAbsent && value === '1') ? (this.toReal.get(value) ?? value) : value,
    )
    const { server, ca, token } = credentialsOf(this.real.kubeconfig)
    this.http ??= new HttpClient(new URL(server), { tls: { ca }, keepAlive: true })
    const { path, body } = routeOf(request)
    const response = await this.http.send({
      method: METHODS[request.verb],
      path,
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': request.verb === 'patch' ? request.patchType : 'application/json',
      },
      body: body ? JSON.stringify(body) : '',
      timeoutSeconds: 60,
    })
    const text = response.body.toString()
    const isJson = response.headers['content-type']?.startsWith('application/json')
    return { code: response.status, body: isJson ? (JSON.parse(text) as JsonObject) : { message: text } }
  }
}

function routeOf(request: ApiRequest): { path: string; body?: JsonObject } {
  const path = pathOf(request)
  if (request.verb === 'list') {
    const { labelSelector = '', limit = 0, continue: token = '' } = request
    const query = new URLSearchParams({ labelSelector, limit: String(limit), continue: token })
    return { path: `${path}?${query.toString()}` }
  }
  if (request.verb === 'get') return { path: `${path}/${request.name}` }
  if (request.verb === 'delete') {
    const { name, preconditions, propagationPolicy } = request
    return { path: `${path}/${name}`, body: { preconditions: { ...preconditions }, propagationPolicy } }
  }
  const target = request.verb === 'create' ? '' : `/${request.name}${request.subresource ? '/status' : ''}`
  const query = new URLSearchParams({ fieldManager: request.fieldManager ?? DEFAULT_FIELD_MANAGER })
  if (request.verb === 'patch' && request.force) query.set('force', 'true')
  return { path: `${path}${target}?${query.toString()}`, body: request.body }
}

/** An object's managedFields by owner. Their order depends on the clock. */
export const managersIn = (object: JsonObject | undefined) =>
  Object.fromEntries(
    (((object as Manifest | undefined)?.metadata.managedFields ?? []) as JsonObject[]).map(
      ({ manager, operation, subresource, time, ...entry }) => [
        ([manager, operation, subresource] as string[]).join(' ').trim(),
        entry,
      ],
    ),
  )

/** The reply to a write that deletes has not been through storage, which turns a slice's empty lists into null. */
const asIfStored = (reply: JsonObject) =>
  rewrite(reply, (name, value) =>
    ['endpoints', 'ports'].includes(name) && jsonEqual(value, []) ? null : value,
  )

/** The words of a 400, a 422 or a mistyped apply come from Go's types, so of those only the subject counts. */
function comparable({ code, reason, message, body }: Outcome) {
  if (code === 200) return { body }
  const subject = message?.split(/ is invalid|(?<=typed patch object) /)[0]
  // The server lists conflicts in the order of its own trees.
  const words =
    code === 400 ? '' : message?.startsWith('Apply failed') ? message.split('\n').sort().join('\n') : subject
  return {
    code,
    reason,
    words: words?.replace(/StorageError.*Msg: /, '').replace(/\(.*?\)|[\da-f-]{36}/g, ''),
  }
}

async function pages(
  request: ApiRequest & { verb: 'list' },
  send: (next: ApiRequest) => RawReply | Promise<RawReply>,
) {
  const found: JsonObject[][] = []
  for (let token: string | undefined; ;) {
    const { code, body } = await send({ ...request, continue: token })
    if (code !== 200) return { code, pages: found }
    // The real server leaves the type out of built-in items, and may end a filtered list with an empty page.
    const items = (body.items as JsonObject[]).map(({ apiVersion, kind, ...item }) => item)
    if (items.length > 0) found.push(items)
    token = (body.metadata as { continue?: string }).continue
    if (!token) return { code, pages: found }
  }
}
