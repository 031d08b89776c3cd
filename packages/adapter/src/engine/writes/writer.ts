import { formatKey, type Guard, type Kind, type Manifest, type ManifestMetadata } from '@purekube/core'
import type { KubeObject, Target } from '@purekube/core'
import { shortenError, targetId, type Write } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { objectsRead } from '../objects-read.js'
import { isSensitive, kindUses } from '../loop.js'
import type { Informer } from '../cache/informer.js'
import { selectsByContent } from '../cache/selection.js'
import { hasCode, isOutage, serverOf, type ApiError, type Clusters } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import { SUCCESS, type Listener, type Outcome, type Reconcile } from '../ports/reports.js'
import type { Access, Outlook } from '../reconcile/access.js'
import type { WriteContext } from './description.js'
import { descriptionOf } from './descriptions.js'
import { departureEcho, reached, type Echo, type EchoTest } from './echo.js'
import { departureNotice, takenOutsideSelection } from './unselected.js'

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
  private freshObjects: Map<string | undefined, KubeObject> | undefined

  constructor(
    private readonly services: {
      readonly clusters: Clusters
      readonly clock: Clock
      readonly report: Listener
    },
    private readonly reconcile: Reconcile,
    private readonly access: Access,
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

  async write(write: Write, kind: Kind): Promise<Outcome> {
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
    const reply = E.isLeft(request)
      ? request
      : await context.send(request.right, this.needsOnlyMetadata(kind))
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
    // There are none if the namespace has left `uses` since the plan was checked.
    const outlooks = this.access.outlooks(target)
    const object = E.isRight(reply) && change !== 'delete' ? (reply.right as Manifest) : undefined
    if (test) for (const outlook of outlooks) this.expectIn(outlook, key, test, guard, object)
    const notice = test && object && departureNotice(write, object, outlooks)
    if (notice) this.services.report({ type: 'notice', reconcile: this.reconcile, ...notice })
    if (outcome.type !== 'conflict') return outcome
    for (const { informer } of outlooks.map(({ source }) => source))
      if (informer) this.conflicts.push({ informer, key, guard })
    return (change === 'create' && (await takenOutsideSelection(write, outlooks, context))) || outcome
  }

  /** Waits only for what that watch is sure to show. */
  private expectIn(
    { source: { informer, selects } }: Outlook,
    key: string,
    test: EchoTest,
    { uid }: Guard,
    stored: Manifest | undefined,
  ): void {
    if (informer === undefined) return
    // An object that only a fresh read has seen looks deleted until the cache has caught up with that read.
    const seen = this.seenFresh(uid)
    if (seen?.metadata.resourceVersion && !selectsByContent(informer.collection) && selects(seen as Manifest))
      this.expect(informer, key, reached(seen.metadata.resourceVersion))
    this.expect(informer, key, stored && !selects(stored) ? departureEcho(test) : test)
  }

  /** Only a field selector can ask more of a written object. */
  private needsOnlyMetadata({ plural }: Kind): boolean {
    return !this.reconcile.loop.uses.some(
      (use) => use.type === 'kind' && use.fieldSelector && use.kind.plural === plural,
    )
  }

  private contextFor(write: Write, kind: Kind): WriteContext {
    const { apiVersion, fallbackVersions, plural, cluster } = kind
    const { reconcile, services } = this
    const { namespace } = write.target
    const server = serverOf(services.clusters, cluster)
    return {
      applier: reconcile.loop.applier,
      clock: services.clock,
      allows: (verb) =>
        kindUses([reconcile.loop]).some((use) => use.kind === kind && use.verbs.includes(verb)),
      send: (request, metadataOnly) =>
        server.send(
          { apiVersion, fallbackVersions, plural, namespace, metadataOnly, ...request },
          { reconcile, effect: write },
        )(),
    }
  }

  private expect(informer: Informer, key: string, test: EchoTest): void {
    this.echoes.push({ informer, key, test, listsBegun: informer.watcher.listsBegun })
  }

  private seenFresh(uid: string | undefined): KubeObject | undefined {
    if (uid === undefined) return undefined
    this.freshObjects ??= new Map(
      [...objectsRead(this.reconcile.reads.filter(({ read }) => 'fresh' in read && read.fresh))].map(
        ({ object }) => [object.metadata.uid, object],
      ),
    )
    return this.freshObjects.get(uid)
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

/** Refusals of the server's own, each with words that quote nothing of the request. */
const KNOWN_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^\S+ "[^"]*" is forbidden: exceeded quota: /, 'a quota is exceeded'],
  [/^\S+ "[^"]*" is forbidden: unable to create new content in namespace /, 'its namespace is being deleted'],
  [/^namespaces "[^"]*" not found$/, 'its namespace does not exist'],
]

// Validation and admission quote the values that they refuse. RBAC's own refusal is safe, and names the fix.
function withoutContent(error: ApiError): string {
  if (error.type === 'network' || RBAC_REFUSAL.test(error.message)) return error.message
  const [, cause] = KNOWN_CAUSES.find(([pattern]) => pattern.test(error.message)) ?? []
  if (cause) return `${error.code} ${error.reason}: ${cause}`
  const field = /^\S+ "[^"]*" is invalid: \[?([\w.]+)/.exec(error.message)?.[1]
  return `${error.code} ${error.reason}${field ? ` at ${field}` : ''} (the message is withheld, since the kind is sensitive)`
}
