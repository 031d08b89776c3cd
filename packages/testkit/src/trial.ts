import { loopsOf, type Loop } from '@purekube/adapter/internal/config'
import { timestamp, type Manifest, type Runnable } from '@purekube/core'
import { Comparison } from './comparison/comparison.js'
import { Controls } from './comparison/controls.js'
import { Ledger } from './comparison/ledger.js'
import type { Warn } from './embedded/resource.js'
import { deleteNamespace } from './faults/namespace-deletion.js'
import { FaultInjector } from './faults/play.js'
import type { Episode, Schedule } from './faults/schedule.js'
import { twisted, type Twist } from './faults/twists.js'
import { checkAtRest, standingRefusal } from './laws/at-rest.js'
import { findStuck } from './laws/finalizers.js'
import { Monitor, type Oversight, type Violation } from './laws/monitor.js'
import { View } from './laws/view.js'
import { isEditable, isPrimary, primaryKinds } from './scenario/roles.js'
import type { Scenario } from './scenario/scenario.js'
import { configOf, type World } from './scenario/world.js'
import type { Setting } from './simulation/outside.js'
import { defaultPasses, settle } from './simulation/settle.js'
import { Simulation } from './simulation/simulation.js'

/** All that decides a run. It is plain JSON. */
export interface Case extends Schedule {
  readonly world: World
  readonly twist?: Twist
  /** Seeds the order in which a namespace is emptied at the end. Without it, none is deleted. */
  readonly namespaceDeletion?: number
}

export interface TrialOptions extends Omit<Oversight, 'view'> {
  readonly warn?: Warn
  /** Takes the hard part out of the twist. */
  readonly harmless?: boolean
  /** Shows the rules what the twist has added, too. */
  readonly showsAll?: boolean
  /** Saves the control run that `recovers` needs. */
  readonly trustsRecovery?: boolean
  /** Starts no second simulation, which would upset a scenario that keeps state outside its models. */
  readonly alone?: boolean
  /** An earlier trial in the same world, and how many episodes this one has in common with it. */
  readonly after?: { readonly controls: Controls; readonly episodes: number }
}

const COMPARISONS = [
  'nothingLeftBehind',
  'noNeedlessDeletion',
  'recovers',
  'sameAsFaultFree',
  'sameAsFreshInstall',
] as const

/** The laws that are not judged `alone`. */
export const COMPARING: readonly string[] = [...COMPARISONS, 'nothingStuck', 'noOrphans']

/** One case: each episode, then peace, then a verdict. The same case gives the same run. */
export class Trial {
  readonly simulation: Simulation
  readonly injector: FaultInjector
  readonly controls: Controls
  /** For each episode, whether each of its requests was an action. */
  readonly requests: (readonly boolean[])[] = []
  /** For each episode, how many of the objects that the controller made were there at its end. */
  readonly kept: number[] = []
  /** How many simulations it has started, its own included. */
  simulations = 0
  private readonly loops: readonly Loop[]
  private readonly episodes: readonly Episode[]
  private readonly monitor: Monitor
  private readonly ledger: Ledger
  private readonly comparison: Comparison
  private readonly maxPasses: number

  constructor(
    controller: Runnable,
    private readonly scenario: Scenario,
    private readonly given: Case,
    private readonly options: TrialOptions = {},
  ) {
    const loops = loopsOf(controller, configOf(controller, given.world))
    const twist =
      given.twist && twisted(given.twist, given.world, given.episodes, loops, options.harmless ?? false)
    const { world, episodes } = twist ?? given
    this.loops = loops
    this.episodes = episodes
    this.maxPasses = scenario.maxPasses ?? defaultPasses(world.objects)
    const setting = twist ? { world, validated: primaryKinds(loops) } : { world, warn: options.warn }
    const simulation = this.newSimulation(setting, given.order)
    this.simulation = simulation
    const hidden = options.showsAll ? undefined : twist?.added
    const view = new View(simulation.outside, hidden ? given.world : world, hidden)
    this.monitor = new Monitor(simulation, scenario, { ...options, view })
    if (twist) this.monitor.limitTo(twist.laws)
    this.monitor.excusesFail = twist !== undefined
    this.ledger = new Ledger(simulation, scenario.models)
    this.injector = new FaultInjector(simulation, scenario, this.monitor.hasViolation)
    this.controls =
      options.after?.controls ??
      new Controls(
        (variant) => this.newSimulation({ world, salt: variant }, variant),
        scenario.models,
        this.maxPasses,
      )
    this.comparison = new Comparison(simulation, this.ledger, this.injector, this.controls)
  }

  async run(): Promise<Violation | undefined> {
    const { simulation, monitor, injector } = this
    // The timeline and the counts end at the first violation.
    simulation.observers.push(() => monitor.hasViolation() && simulation.observers.splice(0))
    simulation.start()
    for (const [number, episode] of this.episodes.entries()) {
      const start = injector.requests.length
      await injector.play(episode)
      const isAtRest = await this.comeToRest()
      this.requests.push(injector.requests.slice(start))
      if (isAtRest && this.given.twist) this.kept.push(this.ledger.countMade())
      if (isAtRest && number >= (this.options.after?.episodes ?? 0)) await this.judgeRest()
      if (!isAtRest || monitor.hasViolation()) return monitor.violation
      injector.noteRest()
      simulation.wasAway = false
    }
    // The scenario was not written for this, so what it throws there is no finding.
    await this.deleteNamespace().catch(() => undefined)
    return monitor.violation
  }

  private async comeToRest(patient = false): Promise<boolean> {
    const { simulation, monitor, maxPasses } = this
    const livelock = await settle(simulation, maxPasses, monitor.hasViolation, patient)
    if (livelock) monitor.violate('noRefusedWrite', standingRefusal(simulation, this.scenario, monitor))
    // A neighbour that knows only the scenario's own world may lose its way in a twisted one.
    if (
      livelock &&
      this.given.twist &&
      simulation.outside.history.slice(-10).some(({ actor }) => actor === 'outside')
    )
      return false
    monitor.violate(livelock?.isFight ? 'noFight' : 'converges', livelock?.message)
    return livelock === undefined && !monitor.hasViolation()
  }

  private async judgeRest(): Promise<void> {
    const { simulation, scenario, monitor } = this
    // Switching `converges` off says that this controller has no rest to judge.
    if (simulation.hasPeriodicWork && scenario.laws?.converges === false) return
    monitor.noteSometimes({})
    await checkAtRest(simulation, scenario, monitor)
    // Slow progress looks periodic at first, so it gets more time before it is found wanting.
    if (simulation.hasPeriodicWork && monitor.withdrawVerdictOfRest()) {
      if (!(await this.comeToRest(true))) return
      await checkAtRest(simulation, scenario, monitor)
    }
    if (this.options.alone) return
    await this.judgeFinalizers()
    const laws = COMPARISONS.filter(
      (law) => monitor.laws[law] && !(law === 'recovers' && this.options.trustsRecovery),
    )
    if (monitor.hasViolation() || (laws.length === 0 && !monitor.laws.noOrphans)) return
    const ending = this.ledger.ending()
    const [orphan] = ending.orphans
    monitor.violate('noOrphans', orphan && `${orphan[0]} outlives ${orphan[1]}, which made it`)
    for (const law of laws)
      if (!monitor.hasViolation()) monitor.violate(law, await this.comparison[law](ending))
  }

  private async judgeFinalizers(beforehand?: readonly Manifest[]): Promise<void> {
    const { simulation, scenario, monitor, ledger, maxPasses } = this
    if (!monitor.laws.nothingStuck || monitor.hasViolation() || simulation.hasPeriodicWork) return
    // A fresh copy would not know which CRDs have come or gone.
    if (this.injector.made.some(({ type }) => type === 'crd')) return
    const { world, now } = simulation.outside
    const newSimulation = (objects: readonly Manifest[]): Simulation =>
      this.newSimulation({ world: { ...world, objects, now: timestamp(now) } }, 0)
    const circumstances = { simulation, scenario, ledger, maxPasses, beforehand, newSimulation }
    monitor.violate('nothingStuck', await findStuck(circumstances).catch(() => undefined))
  }

  private async deleteNamespace(): Promise<void> {
    const { simulation, monitor, ledger, given } = this
    if (given.namespaceDeletion === undefined || !monitor.laws.nothingStuck || this.options.alone) return
    const beforehand = simulation.outside.manifests()
    const namespace = beforehand.find(
      (object) =>
        isPrimary(this.loops, object) &&
        isEditable(this.scenario, object) &&
        object.metadata.finalizers?.some((name) => ledger.finalizers.has(name)),
    )?.metadata.namespace
    if (namespace === undefined) return
    monitor.limitTo(['nothingStuck'])
    this.injector.struck.push('namespaceDeletion')
    deleteNamespace(simulation, namespace, given.namespaceDeletion)
    if (await this.comeToRest()) await this.judgeFinalizers(beforehand)
  }

  private newSimulation(
    setting: Pick<Setting, 'world' | 'warn' | 'salt' | 'validated'>,
    order: number,
  ): Simulation {
    this.simulations++
    return new Simulation({ ...this.scenario, ...setting, skipsDenied: true, loops: this.loops }, order)
  }
}
