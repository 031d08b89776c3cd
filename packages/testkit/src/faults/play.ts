import type { Kind } from '@purekube/core'
import type { Scenario } from '../scenario/scenario.js'
import { resourceId, type Purpose } from '../simulation/replica.js'
import type { Fate, Simulation } from '../simulation/simulation.js'
import { nth, OutsideChanges, type OutsideChange } from './outside-changes.js'
import { UNTIL_IDLE, type Schedule, type Trouble } from './schedule.js'

/** While a watch lags, time passes only for retries. Much more would let the runtime relist. */
const PATIENCE_WHILE_LAGGING = 2_000

/** A wait gives up on a controller that has polled this often without changing anything. */
const IDLE_POLLS = 4

interface Trap {
  skip: number
  readonly fate: Fate
  readonly actionsOnly: boolean
}

interface Lag {
  readonly replica: number
  readonly kind: Kind
  readonly expires: boolean
  span: number
}

/** Inflicts a schedule on a simulation, and then ends all faults. */
export class Player {
  /** The changes that others made, for a run without faults to repeat. */
  readonly made: OutsideChange[] = []
  private readonly traps = new Set<Trap>()
  private readonly lags = new Map<string, Lag>()
  private readonly changes: OutsideChanges
  private readonly kinds: readonly Kind[]

  constructor(
    private readonly simulation: Simulation,
    scenario: Scenario,
    private readonly stopped: () => boolean,
  ) {
    const kinds = simulation.loops.flatMap(({ uses }) =>
      uses.flatMap((use) => (use.type === 'kind' ? [use.kind] : [])),
    )
    this.kinds = [...new Map(kinds.map((kind) => [resourceId(kind), kind])).values()]
    this.changes = new OutsideChanges(simulation, scenario)
    simulation.fateOf = (purpose) => this.spring(purpose)
  }

  async play({ entries }: Schedule): Promise<void> {
    for (const { wait, trouble } of entries) {
      await this.wait(wait)
      if (this.stopped()) return
      for (const [id, lag] of this.lags) if (lag.span-- === 0) this.endLag(id, lag)
      this.inflict(trouble)
    }
    if (entries.length > 0) await this.wait(UNTIL_IDLE)
    if (this.stopped()) return
    this.traps.clear()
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

  private inflict(trouble: Trouble): void {
    const { simulation } = this
    switch (trouble.type) {
      case 'crash':
        return void this.traps.add({
          skip: trouble.skip,
          fate: { lands: trouble.lands, then: 'crash' },
          actionsOnly: true,
        })
      case 'failure':
      case 'lostReply': {
        const lands = trouble.type === 'lostReply'
        return void this.traps.add({ skip: trouble.skip, fate: { lands, then: 'error' }, actionsOnly: lands })
      }
      case 'restart':
        simulation.note('fault', 'CRASH')
        return simulation.start()
      case 'twoReplicas':
        if (simulation.replicas.length === 1) simulation.note('fault', 'a second replica is active too')
        return simulation.replicas.length === 1 ? simulation.start(1) : undefined
      case 'lag':
      case 'relist':
      case 'staleRestart':
        return this.disturbWatch(trouble)
      case 'pause':
        return simulation.clock.advance(trouble.seconds * 1000)
      case 'neighbours':
        return void simulation.runNeighbours()
      default: {
        const change = this.changes.choose(trouble)
        if (change) this.made.push(change)
        return change?.(simulation)
      }
    }
  }

  private disturbWatch(trouble: Extract<Trouble, { pick: number }>): void {
    const { simulation } = this
    const kind = nth(this.kinds, trouble.pick)
    const replica = Math.floor(trouble.pick / this.kinds.length) % simulation.replicas.length
    if (kind === undefined) return
    if (trouble.type === 'staleRestart') {
      const { apiVersion, plural } = kind
      const events = simulation.outside.store.eventsSince({ apiVersion, plural }, simulation.loadedVersion)
      const undone = events.slice(-trouble.back)[0]
      if (undone === undefined) return
      simulation.rewound.set(resourceId(kind), Number(undone.object.metadata.resourceVersion) - 1)
      simulation.note('fault', `CRASH, and a restart onto an older view of ${kind.kind}`)
      simulation.start(replica)
    }
    if (!('span' in trouble)) return this.expire(replica, kind)
    const id = `${replica} ${resourceId(kind)}`
    if (trouble.type === 'lag' && !this.lags.has(id))
      simulation.note('fault', `the watch of ${kind.kind} falls behind`)
    this.lags.set(id, {
      replica,
      kind,
      span: trouble.span,
      expires: trouble.type === 'lag' && trouble.expires,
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

  private spring({ effect }: Purpose): Fate | undefined {
    let fate: Fate | undefined
    for (const trap of this.traps) {
      if ((trap.actionsOnly && effect === undefined) || trap.skip-- > 0 || fate) continue
      this.traps.delete(trap)
      fate = trap.fate
    }
    return fate
  }
}
