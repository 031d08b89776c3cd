import { expect } from '@jest/globals'
import type { ApiRequest, Collection } from '@purekube/adapter/internal/ports'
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
  readonly embedded = new EmbeddedCluster({ now: () => 1_700_000_000_000, crds })
  private readonly toReal = new Map<unknown, unknown>()
  private readonly toEmbedded = new Map<unknown, unknown>()

  constructor(readonly real: RealApiServer) {}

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

  private sendToReal(given: ApiRequest) {
    const request = rewrite(given, (name, value) =>
      OPAQUE.includes(name) ? (this.toReal.get(value) ?? value) : value,
    )
    const [method, path] = [METHODS[request.verb], pathOf(request)]
    switch (request.verb) {
      case 'list': {
        const { labelSelector = '', limit = 0, continue: token = '' } = request
        const query = new URLSearchParams({ labelSelector, limit: String(limit), continue: token })
        return this.real.request(method, `${path}?${query.toString()}`)
      }
      case 'create':
        return this.real.request(method, path, request.body)
      case 'get':
        return this.real.request(method, `${path}/${request.name}`)
      case 'delete':
        return this.real.request(method, `${path}/${request.name}`, {
          preconditions: { ...request.preconditions },
        })
      default:
        return this.real.request(
          method,
          `${path}/${request.name}${request.subresource ? '/status' : ''}`,
          request.body,
        )
    }
  }
}

/** The reply to a write that deletes has not been through storage, which turns a slice's empty lists into null. */
const asIfStored = (reply: JsonObject) =>
  rewrite(reply, (name, value) =>
    ['endpoints', 'ports'].includes(name) && jsonEqual(value, []) ? null : value,
  )

/** The words of a 400 or 422 come from Go's types, so of those only the subject counts. */
function comparable({ code, reason, message, body }: Outcome) {
  if (code === 200) return { body }
  const words = code === 400 ? '' : code === 422 ? message?.split(' is invalid')[0] : message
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
