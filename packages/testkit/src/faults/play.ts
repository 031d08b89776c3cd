import { kindUses } from '@purekube/adapter/internal/config'
import type { Purpose } from '@purekube/adapter/internal/ports'
import type { Kind } from '@purekube/core'
import type { Scenario } from '../scenario/scenario.js'
import { resourceId } from '../simulation/replica.js'
import type { RequestFault, Simulation } from '../simulation/simulation.js'
import { nth, OutsideChanges, type OutsideChange } from './outside-changes.js'
import { UNTIL_IDLE, type Schedule, type Fault } from './schedule.js'

/** While a watch lags, time passes only for retries. Much more would let the runtime relist. */
const PATIENCE_WHILE_LAGGING = 2_000

/** A wait gives up on a controller that has polled this often without changing anything. */
const IDLE_POLLS = 4

interface ArmedFault {
  skip: number
  readonly fault: RequestFault
  readonly actionsOnly: boolean
}

interface Lag {
  readonly replica: number
  readonly kind: Kind
  readonly expires: boolean
  span: number
}

/** Inflicts a schedule on a simulation, and then ends all faults. */
export class FaultInjector {
  /** The changes that others made, for a run without faults to repeat. */
  readonly made: OutsideChange[] = []
  private readonly armed = new Set<ArmedFault>()
  private readonly lags = new Map<string, Lag>()
  private readonly changes: OutsideChanges
  private readonly kinds: readonly Kind[]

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

  async play({ entries }: Schedule): Promise<void> {
    for (const { wait, fault } of entries) {
      await this.wait(wait)
      if (this.stopped()) return
      for (const [id, lag] of this.lags) if (lag.span-- === 0) this.endLag(id, lag)
      this.inflict(fault)
    }
    if (entries.length > 0) await this.wait(UNTIL_IDLE)
    if (this.stopped()) return
    this.armed.clear()
    for (const [id, lag] of this.lags) this.endLag(id, lag)
    for (const replica of this.simulation.replicas.splice(1)) replica.engine.halt()
  }

  private async wait(steps: number): Promise<void> {
    const { simulation } = this
    let idle = { changes: -1, polls: 0 }
    for (let left = steps; left > 0 && !this.stopped(); left--) {
      if ((await simulation.step()) || simulation.runNeighbours()) continue
      if (idle.changes !== simulation.changes) idle = { changes: simulation.changes, polls: 0 }
      const delay = simulation.clock.untilNext()
      if (idle.polls++ === IDLE_POLLS || delay >= (this.lags.size > 0 ? PATIENCE_WHILE_LAGGING : Infinity))
        return
      simulation.clock.advance(delay)
    }
  }

  private inflict(fault: Fault): void {
    const { simulation } = this
    switch (fault.type) {
      case 'crash':
        return void this.armed.add({
          skip: fault.skip,
          fault: { lands: fault.lands, then: 'crash' },
          actionsOnly: true,
        })
      case 'failure':
      case 'lostReply': {
        const lands = fault.type === 'lostReply'
        return void this.armed.add({ skip: fault.skip, fault: { lands, then: 'error' }, actionsOnly: lands })
      }
      case 'restart':
        simulation.note('fault', 'CRASH')
        return simulation.start()
      case 'twoReplicas':
        if (simulation.replicas.length > 1) return
        simulation.note('fault', 'a second replica is active too')
        return simulation.start(1)
      case 'lag':
      case 'relist':
      case 'staleRestart':
        return this.disturbWatch(fault)
      case 'pause':
        return simulation.clock.advance(fault.seconds * 1000)
      case 'neighbours':
        return void simulation.runNeighbours()
      case 'change':
      case 'edit':
      case 'revert':
      case 'deletion':
      case 'recreation': {
        const change = this.changes.choose(fault)
        if (change) this.made.push(change)
        return change?.(simulation)
      }
    }
  }

  private disturbWatch(fault: Extract<Fault, { pick: number }>): void {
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

  private trigger({ effect }: Purpose): RequestFault | undefined {
    let fault: RequestFault | undefined
    for (const one of this.armed) {
      if (one.actionsOnly && effect === undefined) continue
      if (one.skip-- > 0 || fault) continue
      this.armed.delete(one)
      fault = one.fault
    }
    return fault
  }
}
