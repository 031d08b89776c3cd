import { setImmediate } from 'node:timers'
import type { ApiError, Purpose, WatchEvent } from '@purekube/adapter/internal/ports'
import type { Loop } from '@purekube/adapter/internal/config'
import type { Kind } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import type { EmbeddedCluster } from '../embedded/cluster.js'
import type { Scenario, StoredChange } from '../scenario/scenario.js'
import { startOf } from '../scenario/world.js'
import type { TraceEvent, Observer } from './trace.js'
import { Keys } from './keys.js'
import { Neighbours } from './neighbours.js'
import { Outside, type Setting } from './outside.js'
import { seededRandom } from './random.js'
import { Replica, resourceId, type PendingRequest } from './replica.js'
import { VirtualClock } from './virtual-clock.js'

/** Whether a request is carried out, and what its sender then meets. */
export interface RequestFault {
  readonly lands: boolean
  readonly then: 'reply' | 'error' | 'crash' | 'stop'
}

/** A day, an hour, a minute and a second, so that a time differs however it is rounded. */
const SALTED_TIME = 90_061_000

const NO_FAULT: RequestFault = { lands: true, then: 'reply' }
export const INJECTED_ERROR: ApiError = {
  type: 'status',
  code: 500,
  reason: 'InternalError',
  message: 'simulated failure',
}

/** A timer that fires later than this has not been kept. */
const PUNCTUAL = 5_000

interface Move {
  /** It gives `false` if there turned out to be nothing to do. */
  make(): unknown
  /** Whether the engine has promises to settle afterwards. */
  readonly async?: boolean
}

/** Controllers, their cluster and their outside systems on a virtual clock. It moves one small step at a time, in any order. */
export class Simulation {
  readonly clock: VirtualClock
  readonly outside: Outside
  readonly loops: readonly Loop[]
  /** The version at which the world was complete. */
  readonly loadedVersion: number
  readonly keys: Keys
  readonly neighbours: Neighbours
  readonly replicas: Replica[] = []
  readonly observers: Observer[] = []
  /** `replica resource` for each watch that is held back. */
  readonly lagging = new Set<string>()
  /** The version from which the next list of a resource type is served. */
  readonly rewound = new Map<string, number>()
  /** Outside steps that wait for something. Each is tried after every change, until it says that it is done. */
  readonly deferred = new Set<() => boolean>()
  /** Counts stored changes, Events aside, and commands that worked. */
  changes = 0
  /** Whether the controller has crashed, and is not back yet. */
  isDown = false
  /** Whether time has passed in which the controller could not act. */
  wasAway = false
  /** The seconds that pauses and jumps have added. */
  paused = 0
  /** Whether it has come to rest with periodic work going on. */
  hasPeriodicWork = false
  faultFor: (purpose: Purpose) => RequestFault | undefined = () => undefined
  private readonly choose: (count: number) => number
  private seenVersion: number
  /** Whether the garbage collector or a deferred step may have something to do. */
  private backgroundWork = true

  /** An `order` of 0 always takes the first possible move, and any other seeds a random choice. */
  constructor(setting: Setting & Pick<Scenario, 'neighbours'>, order = 0) {
    this.loops = setting.loops
    this.neighbours = new Neighbours(this, setting.neighbours ?? {})
    const { salt = 0 } = setting
    this.clock = new VirtualClock(startOf(setting.world) + salt * SALTED_TIME, salt)
    this.keys = new Keys(this.clock)
    this.outside = new Outside(setting, this.clock)
    this.seenVersion = this.loadedVersion = this.outside.store.version
    const random = seededRandom(order)
    this.choose = (count) => (order === 0 ? 0 : Math.floor(random() * count))
  }

  /** Starts a replica, in place of the one that had this number. */
  start(number = 0): void {
    this.replicas[number]?.engine.halt()
    if (number === 0) this.isDown = false
    this.replicas[number] = new Replica(this.loops, this.outside.store, this.clock, (report) =>
      this.emit({ type: 'report', replica: number, report }),
    )
  }

  /** Ends a replica, and starts none in its place. */
  stop(number = 0): void {
    this.replicas[number]?.engine.halt()
    this.replicas[number]?.requests.splice(0)
    if (number === 0) this.isDown = true
  }

  /** Moves time on, also past timers. */
  leap(milliseconds: number): void {
    const isBusy = this.replicas.some(
      ({ requests, watches }) =>
        requests.length > 0 || [...watches].some(({ backlog }) => backlog.length > 0),
    )
    if (milliseconds > (this.isDown || isBusy ? 0 : this.clock.untilNext()) + PUNCTUAL) this.wasAway = true
    this.clock.advance(milliseconds)
  }

  emit(event: TraceEvent): void {
    if (event.type === 'report') this.keys.hear(event.report)
    for (const observer of this.observers) observer(event)
  }

  forget(observer: Observer): void {
    const position = this.observers.indexOf(observer)
    if (position >= 0) this.observers.splice(position, 1)
  }

  note(actor: string, text: string): void {
    this.emit({ type: 'note', actor, text })
  }

  /** Lets someone else act on the cluster, and says whether anything was stored. */
  act(actor: string, action: (outside: Outside) => unknown): boolean {
    this.outside.actor = actor
    action(this.outside)
    return this.publish('outside', actor)
  }

  /** Installs or uninstalls the CRD of a kind. */
  setServed(kind: Kind, served: boolean): void {
    const type = this.outside.asServed(kind)
    if (this.outside.store.serves(type) === served) return
    this.note('someone', `${served ? 'installs' : 'uninstalls'} ${kind.kind}`)
    this.act('someone', ({ store }) => store.setServed(type, served))
    this.changes++
    for (const replica of this.replicas) replica.expire(resourceId(type))
  }

  /** Runs each neighbour once, and says whether any changed something. */
  runNeighbours(): boolean {
    return this.neighbours.run()
  }

  /** Makes one move without letting time pass, and says whether there was one. */
  async step(): Promise<boolean> {
    for (let moves = this.moves(); moves.length > 0; moves = this.moves()) {
      const move = moves[this.choose(moves.length)] as Move
      const made = move.make() !== false
      if (move.async) await new Promise((resume) => setImmediate(resume))
      if (made) return true
    }
    return false
  }

  private moves(): Move[] {
    const moves: Move[] = []
    this.replicas.forEach((replica, number) => {
      for (const watch of replica.watches) {
        if (watch.backlog.length === 0 || this.lagging.has(`${number} ${resourceId(watch.collection)}`))
          continue
        moves.push({ make: () => watch.sink.event(watch.backlog.shift() as WatchEvent) })
      }
      for (const i of replica.requests.keys())
        moves.push({
          make: () => this.serve(replica.requests.splice(i, 1)[0] as PendingRequest, number),
          async: true,
        })
    })
    if (this.clock.untilNext() <= 0) moves.push({ make: () => this.clock.fireNext(), async: true })
    if (this.backgroundWork) moves.push({ make: () => (this.backgroundWork = this.workInBackground()) })
    return moves
  }

  private workInBackground(): boolean {
    if (!this.outside.store.collectGarbage())
      return [...this.deferred].some((step) => step() && this.deferred.delete(step))
    this.publish('garbage collector', 'garbage collector')
    return true
  }

  private serve(pending: PendingRequest, number: number): void {
    const { lands, then } = (pending.purpose && this.faultFor(pending.purpose)) ?? NO_FAULT
    const reply = lands ? this.land(pending) : undefined
    if (then === 'reply') return reply?.()
    const what = describe(pending)
    const crash = `CRASH ${lands ? 'after' : 'before'} ${what}`
    if (then === 'error') this.note('fault', lands ? `the reply to ${what} is lost` : `${what} fails`)
    else this.note('fault', then === 'stop' ? `${crash}, and the controller stays down` : crash)
    if (then === 'crash') this.start(number)
    else if (then === 'stop') this.stop(number)
    else if (pending.to === 'cluster') pending.reply(E.left(INJECTED_ERROR))
    else pending.refuse(new Error(`${pending.request.name}: ${INJECTED_ERROR.message}`))
  }

  /** Carries a request out, and gives the function that replies. */
  private land(pending: PendingRequest): () => void {
    if (pending.to === 'cluster') {
      const { request, purpose } = pending
      const old = request.verb === 'list' && !purpose ? this.rewound.get(resourceId(request)) : undefined
      if (old !== undefined) this.rewound.delete(resourceId(request))
      const result =
        old === undefined
          ? this.outside.store.handle(request)
          : E.right(this.outside.store.listAt(request, old))
      this.publish('controller', purpose ?? 'controller')
      return () => pending.reply(result)
    }
    const result = E.tryCatch(
      () => this.outside.perform(pending.request),
      (error) => error,
    )
    if (pending.purpose?.effect) {
      if (E.isRight(result)) this.changes++
      this.emit({ type: 'called', call: pending.request, by: pending.purpose, refused: E.isLeft(result) })
    }
    return () => (E.isRight(result) ? pending.reply(result.right) : pending.refuse(result.left))
  }

  /** Goes on with another cluster, which already holds the world. */
  protected moveTo(store: EmbeddedCluster): void {
    this.outside.store = store
    this.seenVersion = store.version
  }

  protected publish(actor: StoredChange['actor'], by: string | Purpose): boolean {
    const { store, history } = this.outside
    if (this.seenVersion === store.version) return false
    const commits = store.history.slice(this.seenVersion).filter(({ type }) => type.plural !== 'events')
    this.seenVersion = store.version
    this.backgroundWork = true
    for (const replica of this.replicas) replica.fillBacklogs()
    for (const { before, after } of commits) {
      const change = { actor, before, after }
      this.changes++
      history.push(change)
      this.emit({ type: 'stored', change, by })
    }
    return commits.length > 0
  }
}

function describe({ request, purpose }: PendingRequest): string {
  const effect = purpose?.effect
  if ('system' in request) return `${effect ? 'call' : 'ask'} ${request.name}`
  if (effect && 'target' in effect) return `${effect.type} ${effect.target.kind} ${effect.target.name}`
  return `the fresh read of ${request.plural}`
}
