import { kindUses } from '@purekube/adapter/internal/config'
import type { Purpose } from '@purekube/adapter/internal/ports'
import { formatKey, type Action, type Kind, type Target } from '@purekube/core'
import { formatDuration } from '../report/duration.js'
import type { Scenario } from '../scenario/scenario.js'
import { resourceId } from '../simulation/replica.js'
import type { RequestFault, Simulation } from '../simulation/simulation.js'
import { nth, OutsideChanges, type Chosen } from './outside-changes.js'
import { THROUGHOUT, UNTIL_IDLE, type Change, type Episode, type Fault, type Wait } from './schedule.js'

/** While a watch lags, time passes only for retries. Much more would let the runtime relist. */
const PATIENCE_WHILE_LAGGING = 2_000

/** A wait does not sit out a timer that is further off than this. That is for pauses. */
const PATIENCE = 3_600_000

/** A timer this far off may be for periodic work, which never ends. */
const PERIOD = 60_000

/** A wait gives up on a controller that has polled this often without a change, or has waited so many periods. */
const IDLE_POLLS = { usually: 4, forAFault: 30 }

/** A fault that is aimed at a late request needs the run to get that far. */
const STEPS_FOR_A_REQUEST = 20

const SPINS = 3

/** A pause ends early once timers have fired this often. */
const TIMERS_IN_A_PAUSE = 10

/** A change that someone made in a run. */
export interface Made extends Chosen {
  readonly type: Change['type']
  /** Whether the controller had finished with all before it. */
  readonly atRest: boolean
}

interface ArmedFault {
  skip: number
  readonly type: Fault['type']
  readonly fault: RequestFault
  readonly actionsOnly: boolean
}

interface Lag {
  readonly replica: number
  readonly kind: Kind
  readonly expires: boolean
  span: number
}

/** Inflicts episodes on a simulation. */
export class FaultInjector {
  /** The changes that others made, for a run without faults to repeat. */
  readonly made: Made[] = []
  /** For each request that a fault could have met so far, whether it was an action. */
  readonly requests: boolean[] = []
  /** Each fault that has struck. */
  readonly struck: string[] = []
  private writes = 0
  /** How often each object has been created while a watch lags. */
  private readonly creations = new Map<string, number>()
  private isSpinning = false
  private changesAtRest = -1
  private readonly armed = new Set<ArmedFault>()
  private readonly lags = new Map<string, Lag>()
  private readonly changes: OutsideChanges
  readonly kinds: readonly Kind[]

  constructor(
    private readonly simulation: Simulation,
    scenario: Scenario,
    private readonly stopped: () => boolean,
  ) {
    const kinds = kindUses(simulation.loops).map(({ kind }) => kind)
    this.kinds = [
      ...new Map(kinds.map(simulation.outside.asServed).map((kind) => [resourceId(kind), kind])).values(),
    ]
    this.changes = new OutsideChanges(simulation, scenario)
    simulation.faultFor = (purpose) => this.trigger(purpose)
  }

  /** Plays an episode, and then ends all faults. */
  async play(episode: Episode): Promise<void> {
    const { simulation } = this
    for (const { wait, fault } of episode) {
      await this.wait(wait)
      if (this.stopped()) return
      for (const [id, lag] of this.lags) if (lag.span-- === 0) this.endLag(id, lag)
      this.isSpinning = false
      await this.inflict(fault)
    }
    if (episode.length > 0) await this.wait(UNTIL_IDLE)
    if (this.stopped()) return
    this.armed.clear()
    this.creations.clear()
    this.isSpinning = false
    for (const [id, lag] of this.lags) this.endLag(id, lag)
    for (const replica of simulation.replicas.splice(1)) replica.engine.halt()
    if (!simulation.isDown) return
    simulation.note('fault', 'the controller is back')
    simulation.start()
  }

  noteRest(): void {
    this.changesAtRest = this.simulation.changes
  }

  private async wait(wait: Wait): Promise<void> {
    const { simulation } = this
    const [armed, writes] = [this.armed.size, this.writes]
    const isOver = (): boolean =>
      wait === 'struck'
        ? this.armed.size < Math.max(armed, 1)
        : typeof wait === 'object' && this.writes - writes >= wait.writes
    const patience = wait === 'struck' ? IDLE_POLLS.forAFault : IDLE_POLLS.usually
    const farthest = Math.max(0, ...[...this.armed].map(({ skip }) => skip))
    const steps = typeof wait === 'number' ? wait : UNTIL_IDLE + STEPS_FOR_A_REQUEST * farthest
    let idle = { changes: -1, polls: 0 }
    let periods = 0
    for (let left = steps; left > 0; left--) {
      if (this.stopped() || isOver() || this.isSpinning) return
      if ((await simulation.step()) || simulation.runNeighbours()) continue
      if (idle.changes !== simulation.changes) idle = { changes: simulation.changes, polls: 0 }
      const delay = simulation.clock.untilNext()
      if (delay >= (this.lags.size > 0 ? PATIENCE_WHILE_LAGGING : PATIENCE)) return
      if (idle.polls++ === patience || (delay >= PERIOD && periods++ === patience)) return
      simulation.clock.advance(delay)
    }
  }

  /** Lets time pass while everyone works on. */
  private async pause(seconds: number): Promise<void> {
    const { simulation } = this
    const { clock } = simulation
    const end = clock.elapsed() + seconds * 1000
    for (let timers = 0, steps = 0; timers < TIMERS_IN_A_PAUSE && steps < 4 * UNTIL_IDLE; steps++) {
      if (this.stopped()) return
      if ((await simulation.step()) || simulation.runNeighbours()) continue
      const delay = Math.min(clock.untilNext(), end - clock.elapsed())
      if (delay <= 0) return
      this.passTime(delay)
      timers++
    }
  }

  private passTime(milliseconds: number): void {
    this.simulation.paused += milliseconds / 1000
    this.simulation.note('time', `${formatDuration(milliseconds / 1000)} later`)
    this.simulation.leap(milliseconds)
  }

  private inflict(fault: Fault): Promise<void> | void {
    const { simulation } = this
    const { type } = fault
    switch (fault.type) {
      case 'crash': {
        const then = fault.staysDown ? 'stop' : 'crash'
        return void this.armed.add({
          type,
          skip: fault.skip,
          fault: { lands: fault.lands, then },
          actionsOnly: true,
        })
      }
      case 'failure':
      case 'lostReply':
      case 'unseenWrite': {
        const lands = fault.type !== 'failure'
        return void this.armed.add({
          type,
          skip: fault.skip,
          fault: { lands, then: 'error' },
          actionsOnly: lands,
        })
      }
      case 'restart':
        this.struck.push('crash')
        simulation.note('fault', 'CRASH')
        return simulation.start()
      case 'downtime':
        this.struck.push(type)
        simulation.note('fault', 'CRASH, and the controller stays down')
        return simulation.stop()
      case 'twoReplicas':
        if (simulation.replicas.length > 1) return
        this.struck.push(type)
        simulation.note('fault', 'a second replica is active too')
        return simulation.start(1)
      case 'lag':
      case 'relist':
      case 'staleRestart':
        this.struck.push(type)
        return this.disturbWatch(fault)
      case 'pause':
        this.struck.push(type)
        return this.pause(fault.seconds)
      case 'jump':
        this.struck.push(type)
        // Only the controller is frozen, so the others finish what they are at.
        for (let steps = 0; steps < UNTIL_IDLE && simulation.runNeighbours(); steps++);
        return this.passTime(fault.seconds * 1000)
      case 'nothing':
        return
      case 'neighbours':
        return void simulation.runNeighbours()
      default: {
        const chosen = this.changes.choose(fault)
        if (chosen === undefined) return
        this.struck.push(type)
        this.made.push({ ...chosen, type: fault.type, atRest: this.changesAtRest === simulation.changes })
        return chosen.make(simulation)
      }
    }
  }

  private disturbWatch(fault: Extract<Fault, { type: 'lag' | 'relist' | 'staleRestart' }>): void {
    const { simulation } = this
    const kind = nth(this.kinds, fault.pick)
    const replica = Math.floor(fault.pick / this.kinds.length) % simulation.replicas.length
    if (kind === undefined) return
    if (fault.type === 'staleRestart') {
      const { apiVersion, plural } = kind
      const events = simulation.outside.store.eventsSince({ apiVersion, plural }, simulation.loadedVersion)
      const undone = events.slice(-fault.back)[0]
      if (undone === undefined) return
      simulation.rewound.set(resourceId(kind), Number(undone.object.metadata.resourceVersion) - 1)
      simulation.note('fault', `CRASH, and a restart onto an older view of ${kind.kind}`)
      simulation.start(replica)
    }
    if (!('span' in fault)) return this.expire(replica, kind)
    const id = `${replica} ${resourceId(kind)}`
    if (fault.type === 'lag' && !this.lags.has(id))
      simulation.note('fault', `the watch of ${kind.kind} falls behind`)
    this.lags.set(id, {
      replica,
      kind,
      span: fault.span,
      expires: fault.type === 'lag' && fault.expires,
    })
    simulation.lagging.add(id)
  }

  private endLag(id: string, { replica, kind, expires }: Lag): void {
    this.lags.delete(id)
    this.simulation.lagging.delete(id)
    if (expires) this.expire(replica, kind)
    else this.simulation.note('fault', `the watch of ${kind.kind} catches up`)
  }

  private expire(replica: number, kind: Kind): void {
    this.simulation.note('fault', `the watch of ${kind.kind} expires, and a list will skip what it missed`)
    this.simulation.replicas[replica]?.expire(resourceId(kind))
  }

  /** A stale owner's children are collected as fast as they are made. More of that would show nothing new. */
  private countWrite(effect: Action): void {
    this.writes++
    if (
      this.lags.size === 0 ||
      !('target' in effect) ||
      effect.type === 'patch' ||
      effect.type === 'patchStatus'
    )
      return
    const id = `${effect.type} ${effect.target.kind} ${formatKey(effect.target)}`
    const count = (this.creations.get(id) ?? 0) + 1
    this.creations.set(id, count)
    this.isSpinning ||= count >= SPINS
  }

  private trigger({ effect }: Purpose): RequestFault | undefined {
    this.requests.push(effect !== undefined)
    if (effect) this.countWrite(effect)
    let fault: RequestFault | undefined
    for (const one of this.armed) {
      if (one.actionsOnly && effect === undefined) continue
      if (one.skip-- > 0 || fault) continue
      this.armed.delete(one)
      this.struck.push(one.fault.then === 'stop' ? 'downtime' : one.type)
      fault = one.fault
      if (one.type === 'unseenWrite' && effect && 'target' in effect) this.hide(effect.target)
    }
    return fault
  }

  private hide(target: Target): void {
    const { apiVersion, kind } = this.simulation.outside.asServed(target)
    const pick = this.kinds.findIndex((one) => one.kind === kind && one.apiVersion === apiVersion)
    if (pick >= 0) this.disturbWatch({ type: 'lag', pick, span: THROUGHOUT, expires: false })
  }
}
