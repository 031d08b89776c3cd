import type { ApiError } from '@purekube/adapter/internal/ports'
import { formatKey, type JsonObject, type Manifest } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import { setImmediate } from 'node:timers/promises'
import type { Commit } from '../../embedded/cluster.js'
import { isSecret } from '../../report/describe.js'
import type { Scenario } from '../../scenario/scenario.js'
import { definitionsOf } from '../../simulation/definitions.js'
import type { Outside, Setting } from '../../simulation/outside.js'
import { Simulation } from '../../simulation/simulation.js'
import { mapValues } from '../load.js'
import { carryOut, choresOf, type Chore } from './chores.js'
import { oneRefuses } from './differences.js'
import { isNotFound } from './feed.js'
import { Mirror, type Draft, type Write } from './mirror.js'
import { RealCluster, targetOf, type Venue } from './real-cluster.js'
import { idOf, typesIn } from './resources.js'

const COLLECTOR = 'garbage collector'

interface Turn {
  readonly actor: string
  readonly drafts: readonly Draft[]
  /** Whether a neighbour's timer began it. */
  readonly isOnTimer: boolean
}

/**
 * A simulation whose cluster is a real API server. Time stays virtual. Requests go one at a time, and each waits
 * until the watches have shown its effect, so rest is known for certain and a run repeats.
 */
export class RealSimulation extends Simulation {
  readonly cluster: RealCluster
  /** Where the server did not do as an embedded cluster would have, beside the controller's own writes. */
  readonly differences: string[] = []
  private readonly mirror: Mirror
  private readonly turns: Turn[] = []
  /** The real uid of each object that was first made on a copy. */
  private readonly uids = new Map<string, string>()
  /** The drafts that have changed nothing on the server, since it last changed. */
  private futile = { version: 0, requests: new Set<string>() }
  private choresDoneAt = -1
  /** The objects whose chore has come to nothing. */
  private readonly spared = new Set<string | undefined>()

  /** `twin` has played the same story on the embedded cluster. */
  constructor(
    private readonly setting: Setting & Pick<Scenario, 'neighbours'>,
    private readonly twin: Simulation,
    venue: Venue,
  ) {
    super(setting)
    const { admissions, conversions, crds } = definitionsOf(setting.loops)
    const types = typesIn(twin)
    this.mirror = new Mirror(twin.outside.store, {
      now: () => this.clock.now(),
      types,
      crds: [...crds, ...(setting.crds ?? [])],
      conversions,
      admissions: { entries: admissions },
    })
    this.cluster = new RealCluster(venue, this.mirror, types)
  }

  /** Puts the world on the server. It gives the server's words if that refuses it. */
  async load(): Promise<string | undefined> {
    const { outside } = this
    const admitted = outside.world.objects.map(outside.asServed).filter((object) => {
      const type = outside.store.typeOf(object.apiVersion, object.kind)
      return type && outside.find(type, object.metadata)
    })
    const refusal = await this.cluster.load(admitted)
    this.moveTo(this.mirror)
    return refusal
  }

  override act(actor: string, action: (outside: Outside) => unknown): boolean {
    super.act(actor, action)
    const drafts = this.takeDrafts()
    if (drafts.length > 0) this.turns.push({ actor, drafts, isOnTimer: this.neighbours.isOnTimer })
    else if (this.turns.length === 0) this.mirror.dropCopy()
    return drafts.some(({ changesCopy }) => changesCopy)
  }

  override async step(): Promise<boolean> {
    return (
      (await this.sendDrafts()) ||
      (await this.doChore()) ||
      (await this.serveRequest()) ||
      (await super.step()) ||
      this.turns.length > 0
    )
  }

  /** Leaves out what cannot change anything, or a neighbour that the server refuses would never rest. */
  private takeDrafts(): Draft[] {
    if (this.futile.version !== this.mirror.version)
      this.futile = { version: this.mirror.version, requests: new Set() }
    return this.mirror.drafts.splice(0).filter(({ request, onCopy, changesCopy }) => {
      const mayMatter = E.isLeft(onCopy) ? !isNotFound(onCopy.left) : changesCopy
      return mayMatter && !this.futile.requests.has(JSON.stringify(request))
    })
  }

  private async sendDrafts(): Promise<boolean> {
    if (this.turns.length === 0) return false
    this.mirror.dropCopy()
    for (const { actor, drafts, isOnTimer } of this.turns.splice(0)) {
      this.neighbours.isOnTimer = isOnTimer
      for (const draft of drafts) {
        this.futile.requests.add(JSON.stringify(draft.request))
        const reply = await this.cluster.write(this.withRealUids(draft.request))
        this.publish('outside', actor)
        this.compare(actor, draft, reply)
      }
    }
    this.neighbours.isOnTimer = false
    return true
  }

  private compare(actor: string, { request, onCopy }: Draft, reply: E.Either<ApiError, JsonObject>): void {
    const taken = [onCopy, reply].flatMap((one) => (E.isRight(one) ? [one.right as Manifest] : []))
    const [drafted, stored] = taken.map(({ metadata }) => metadata.uid)
    if (request.verb === 'create' && drafted && stored) this.uids.set(drafted, stored)
    const error = E.isLeft(reply) ? reply.left : E.isLeft(onCopy) && onCopy.left
    // What a write does not find, an earlier refusal explains.
    if (!error || !taken[0] || isNotFound(error)) return
    const what = `${request.verb} ${taken[0].kind} ${formatKey(targetOf(request))}`
    const why = isSecret(taken[0], this.loops) ? 'the reason is withheld' : error.message
    if (E.isLeft(reply)) this.note(actor, `${what} is refused: ${why}`)
    this.differences.push(oneRefuses(E.isLeft(reply) ? 'real' : 'embedded', `${what} by ${actor}`, why))
  }

  /** A change names objects by the uids that they have on a copy, or had where the story was drawn. */
  private withRealUids(request: Write): Write {
    if (!('body' in request)) return request
    const real = uidsByIncarnation(this.mirror.history)
    const uids = new Map(this.uids)
    for (const [incarnation, uid] of uidsByIncarnation(this.twin.outside.store.history))
      uids.set(uid, real.get(incarnation) ?? uid)
    return { ...request, body: mapValues(request.body, (text) => uids.get(text) ?? text) as JsonObject }
  }

  /** Lets deletions run their course before anyone else moves. */
  private async doChore(): Promise<boolean> {
    const { cluster, mirror } = this
    cluster.commit()
    if (this.publish(COLLECTOR, COLLECTOR)) return true
    if (this.choresDoneAt === mirror.version) return false
    const chore = this.nextChore()
    if (chore === undefined) {
      this.choresDoneAt = mirror.version
      return false
    }
    if (chore.isGarbage && cluster.venue.collectsGarbage) {
      if (!(await cluster.feed.until(() => cluster.feed.arrivals.length > 0)))
        this.differences.push(
          `the real garbage collector leaves ${idOf(chore.object)}, and the embedded one does not`,
        )
    } else {
      await carryOut(cluster.venue.server, chore)
      await cluster.feed.catchUp(chore.type, chore.object.metadata)
    }
    if (cluster.feed.arrivals.length === 0) this.spared.add(chore.object.metadata.uid)
    return true
  }

  private nextChore(): Chore | undefined {
    for (const chore of choresOf(this.mirror, this.setting.finishDeletions ?? false))
      if (!this.spared.has(chore.object.metadata.uid)) return chore
    return undefined
  }

  /** Takes the move that a simulation would make next, if that is a request to the cluster. */
  private async serveRequest(): Promise<boolean> {
    const [replica] = this.replicas
    const pending = replica?.requests[0]
    if (pending?.to !== 'cluster' || [...(replica?.watches ?? [])].some(({ backlog }) => backlog.length > 0))
      return false
    replica?.requests.shift()
    const { request, purpose } = pending
    const { cluster } = this
    const reply =
      request.verb === 'list' && !purpose
        ? await cluster.listForCache(request)
        : await (request.verb === 'list' || request.verb === 'get'
            ? cluster.read(request)
            : cluster.write(request))
    this.publish('controller', purpose ?? 'controller')
    pending.reply(reply)
    await setImmediate()
    return true
  }
}

/** The uid of the first, second and later object of each name. */
function uidsByIncarnation(history: readonly Commit[]): Map<string, string> {
  const counts = new Map<string, number>()
  const uids = new Map<string, string>()
  for (const { before, after } of history) {
    if (before !== null || !after?.metadata.uid) continue
    const count = (counts.get(idOf(after)) ?? 0) + 1
    counts.set(idOf(after), count)
    uids.set(`${idOf(after)} ${count}`, after.metadata.uid)
  }
  return uids
}
