import { formatKey, type Guard, type Kind, type ManifestMetadata, type Target } from '@purekube/core'
import { shortenError, targetId, type Write } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { objectsRead } from '../objects-read.js'
import { isSensitive, kindUses } from '../loop.js'
import type { Informer } from '../cache/informer.js'
import { hasCode, isOutage, serverOf, type ApiError, type Clusters } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import { SUCCESS, type Outcome, type Reconcile } from '../ports/reports.js'
import type { WriteContext } from './description.js'
import { descriptionOf } from './descriptions.js'
import { reached, type Echo, type EchoTest } from './echo.js'

/** An object whose guard failed. */
export interface Conflict {
  readonly informer: Informer
  readonly key: string
  readonly guard: Guard
}

/** Sends the writes of one reconcile, and notes what the key's next one must wait for. */
export class Writer {
  readonly echoes: Echo[] = []
  readonly conflicts: Conflict[] = []
  /** The writes that changed something. */
  readonly changes: Write[] = []
  private readonly changedTargets = new Set<string>()
  private readonly written = new Map<string, Guard>()
  /** The uid and version of each state that it stored, and the uid of each object that it deleted. */
  private readonly states = new Set<string>()
  private freshVersions: Map<string | undefined, string> | undefined

  constructor(
    private readonly services: { readonly clusters: Clusters; readonly clock: Clock },
    private readonly reconcile: Reconcile,
  ) {}

  /** The uid and version that an earlier write stored. */
  stored(target: Target): Guard | undefined {
    return this.written.get(targetId(target))
  }

  changed(target: Target): boolean {
    return this.changedTargets.has(targetId(target))
  }

  /** Whether an event shows one of its writes. */
  isOwn({ uid, resourceVersion }: Guard): boolean {
    return this.states.has(`${uid} ${resourceVersion}`) || this.states.has(`${uid}`)
  }

  /** There is no informer if the namespace has left `uses` since the plan was checked. */
  async write(write: Write, kind: Kind, informer: Informer | undefined): Promise<Outcome> {
    const { target } = write
    const description = descriptionOf(write)
    const key = formatKey(target)
    const change = description.change(write)
    const ifNotFound = description.ifNotFound(write)
    const guard = description.guard(write, this.stored(target))
    if (guard === undefined) {
      // The plan's create did not succeed, so whatever has this name is someone else's.
      if (ifNotFound === 'success') return SUCCESS
      return { type: 'failure', message: `${write.type} of ${kind.kind} ${key} follows no successful create` }
    }
    const context = this.contextFor(write, kind)
    const made = description.request(write, guard, context)
    const request = made instanceof Promise ? await made : E.right(made)
    const reply = E.isLeft(request) ? request : await context.send(request.right)
    const outcome = E.isRight(reply)
      ? SUCCESS
      : outcomeOf(ifNotFound, reply.left, isSensitive(this.reconcile.loop, target))
    const stored = E.isRight(reply) ? (reply.right.metadata as ManifestMetadata | undefined) : undefined
    if (stored && change !== 'delete')
      this.written.set(targetId(target), { uid: stored.uid, resourceVersion: stored.resourceVersion })
    const test = outcome.type === 'success' ? description.echo(guard, stored) : undefined
    if (test && E.isRight(reply)) {
      this.changes.push(write)
      this.changedTargets.add(targetId(target))
      this.states.add(change === 'delete' ? `${guard.uid}` : `${stored?.uid} ${stored?.resourceVersion}`)
    }
    if (informer && test) {
      // An object that only a fresh read has seen looks deleted until the cache has caught up with that read.
      const seen = this.freshVersion(guard.uid)
      if (seen) this.expect(informer, key, reached(seen))
      this.expect(informer, key, test)
    }
    if (informer && outcome.type === 'conflict') this.conflicts.push({ informer, key, guard })
    return outcome
  }

  private contextFor(write: Write, kind: Kind): WriteContext {
    const { apiVersion, fallbackVersions, plural, cluster } = kind
    const { reconcile, services } = this
    const collection = { apiVersion, fallbackVersions, plural, namespace: write.target.namespace }
    const server = serverOf(services.clusters, cluster)
    return {
      applier: reconcile.loop.applier,
      clock: services.clock,
      allows: (verb) =>
        kindUses([reconcile.loop]).some((use) => use.kind === kind && use.verbs.includes(verb)),
      send: (request) => server.send({ ...collection, ...request }, { reconcile, effect: write })(),
    }
  }

  private expect(informer: Informer, key: string, test: EchoTest): void {
    this.echoes.push({ informer, key, test, listsBegun: informer.watcher.listsBegun })
  }

  private freshVersion(uid: string | undefined): string | undefined {
    if (uid === undefined) return undefined
    this.freshVersions ??= new Map(
      [...objectsRead(this.reconcile.reads.filter(({ read }) => 'fresh' in read && read.fresh))].map(
        ({ object: { metadata } }) => [metadata.uid, metadata.resourceVersion],
      ),
    )
    return this.freshVersions.get(uid)
  }
}

function outcomeOf(
  ifNotFound: 'success' | 'conflict' | 'failure',
  error: ApiError,
  sensitive: boolean,
): Outcome {
  const type = hasCode(error, 404) ? ifNotFound : hasCode(error, 409) ? 'conflict' : 'failure'
  if (type === 'success') return SUCCESS
  const message = sensitive ? withoutContent(error) : shortenError(error.message)
  return type === 'conflict' ? { type, message } : { type, message, outage: isOutage(error) }
}

const RBAC_REFUSAL = /^\S+( "[^"]*")? is forbidden: User "[^"]*" cannot \w+ resource/

// Validation and admission quote the values that they refuse. RBAC's own refusal is safe, and names the fix.
function withoutContent(error: ApiError): string {
  if (error.type === 'network' || RBAC_REFUSAL.test(error.message)) return error.message
  const field = /^\S+ "[^"]*" is invalid: \[?([\w.]+)/.exec(error.message)?.[1]
  return `${error.code} ${error.reason}${field ? ` at ${field}` : ''} (the message is withheld, since the kind is sensitive)`
}
