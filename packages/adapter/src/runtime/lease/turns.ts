import type { JsonObject, Manifest } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import { hasCode, type ApiError, type ApiServer } from '../../engine/ports/api-server.js'
import type { Cancel, Clock } from '../../engine/ports/clock.js'
import type { Turns } from '../../engine/ports/turns.js'
import { digest } from '../options/names.js'
import { holderOf, LEASES, secondsOf, type Candidate } from './record.js'

// Shards of different releases read each other's records, so these are a stored format.
const LABEL = 'shard.purekube/turns'
const KEYS = 'shard.purekube/keys'
const LEASE = 'shard.purekube/lease'

/** A turn that has ended stays on record this long, in case a write for another key takes it off. */
const LINGER = 200
const RETRY = 1_000

/** Names the record of the shard that has this Lease. */
export const turnsName = (lease: string): string => `${lease.slice(0, 247).replace(/[-.]+$/, '')}-turns`

type Result<T> = E.Either<ApiError, T>

const annotationOf = ({ metadata }: Manifest, name: string): string =>
  member(metadata.annotations, name) ?? ''

/**
 * Keeps a second Lease for the shard, which lists the keys that its leader is at work on.
 * A shard first writes a key there and then reads the others' records, so of two that want it, at least one sees the
 * other. All keys that ask at the same time share those two requests.
 */
export class LeaseTurns implements Turns {
  private readonly wanted = new Set<string>()
  /** Its own record, if its last write is known to have landed. */
  private record: Manifest | undefined
  private current: Promise<unknown> = Promise.resolve()
  private next: Promise<Result<Manifest[]>> | undefined
  private cancelTidying: Cancel | undefined
  /** When each other shard's Lease was first seen at its present version. */
  private readonly sightings = new Map<string, { readonly version: string; readonly since: number }>()

  /** The server must refuse to write once the candidate no longer leads. */
  constructor(
    private readonly server: ApiServer,
    private readonly candidate: Candidate,
    private readonly clock: Clock,
  ) {}

  async take(id: string): Promise<Result<string | undefined>> {
    const key = digest(id)
    this.wanted.add(id)
    this.next ??= this.inOrder(() => {
      this.next = undefined
      return this.exchange()
    })
    const others = await this.next
    if (E.isLeft(others)) return others
    for (const other of others.right.filter((one) => annotationOf(one, KEYS).includes(key))) {
      const leads = await this.stillLeads(other)
      if (E.isLeft(leads)) return leads
      if (leads.right) return E.right(annotationOf(other, LEASE))
    }
    return E.right(undefined)
  }

  release(id: string): void {
    this.wanted.delete(id)
    this.tidy(LINGER)
  }

  private tidy(delay: number): void {
    this.cancelTidying ??= this.clock.after(delay, () => {
      this.cancelTidying = undefined
      void this.inOrder(() => this.publish()).then((result) => E.isLeft(result) && this.tidy(RETRY))
    })
  }

  private inOrder<T>(step: () => Promise<T>): Promise<T> {
    const result = this.current.then(step)
    this.current = result
    return result
  }

  /** Publishes its own keys, and then gives the other shards' records. */
  private async exchange(): Promise<Result<Manifest[]>> {
    const published = await this.publish()
    if (E.isLeft(published)) return published
    const { namespace, name } = this.candidate
    // There are few, so one plain list does, which needs no permission to watch.
    const listed = await this.server.send({ ...LEASES, namespace, verb: 'list', labelSelector: LABEL })()
    if (E.isLeft(listed)) return listed
    const records = (listed.right.items ?? []) as readonly Manifest[]
    const own = records.find(({ metadata }) => metadata.name === turnsName(name))
    if (own?.metadata.resourceVersion === this.record?.metadata.resourceVersion)
      return E.right(records.filter((one) => one !== own))
    this.record = undefined
    return E.left({ type: 'network', message: `someone else has changed the Lease ${turnsName(name)}` })
  }

  /** Each write names the version before it, so one that an earlier leader sent cannot land on top of it. */
  private async publish(): Promise<Result<unknown>> {
    const { namespace, name: lease, identity } = this.candidate
    const name = turnsName(lease)
    const known = this.record === undefined ? await this.get(name) : E.right(this.record)
    if (E.isLeft(known)) return known
    const keys = [...this.wanted].map(digest).sort().join(' ')
    if (this.record && annotationOf(this.record, KEYS) === keys) return known
    const metadata = {
      ...known.right?.metadata,
      namespace,
      name,
      labels: { ...known.right?.metadata.labels, [LABEL]: '' },
      annotations: { ...known.right?.metadata.annotations, [LEASE]: lease, [KEYS]: keys },
    }
    const body = {
      apiVersion: LEASES.apiVersion,
      kind: 'Lease',
      metadata,
      spec: { holderIdentity: identity },
    }
    const write = known.right ? ({ verb: 'update', name } as const) : ({ verb: 'create' } as const)
    const reply = await this.server.send({ ...LEASES, namespace, ...write, body: body as JsonObject })()
    this.record = E.isRight(reply) ? (reply.right as Manifest) : undefined
    return reply
  }

  /** A record counts for as long as its writer may act, which is judged as a standby would judge it. */
  private async stillLeads(record: Manifest): Promise<Result<boolean>> {
    const name = annotationOf(record, LEASE)
    const asked = this.clock.elapsed()
    const reply = await this.get(name)
    if (E.isLeft(reply)) return reply
    const lease = reply.right
    const holder = holderOf(record)
    if (lease && holderOf(lease) !== holder) return E.right(false)
    // A leader whose Lease was deleted goes on for a while.
    const version = `${holder} ${lease?.metadata.resourceVersion}`
    const seconds = lease ? secondsOf(lease) : this.candidate.leaseSeconds
    const sighting = this.sightings.get(name)
    if (sighting?.version === version) return E.right(asked - sighting.since < seconds * 1000)
    this.sightings.set(name, { version, since: this.clock.elapsed() })
    return E.right(true)
  }

  private async get(name: string): Promise<Result<Manifest | null>> {
    const reply = await this.server.send({
      ...LEASES,
      namespace: this.candidate.namespace,
      verb: 'get',
      name,
    })()
    return E.isLeft(reply) && hasCode(reply.left, 404) ? E.right(null) : (reply as Result<Manifest>)
  }
}
