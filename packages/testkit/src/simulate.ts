import type { ConfigOptions, Runnables } from '@purekube/adapter'
import { configured, Warnings } from '@purekube/adapter/internal/config'
import { printable } from '@purekube/adapter/internal/text'
import type { Reconcile } from '@purekube/adapter/internal/ports'
import { timestamp, type Manifest } from '@purekube/core'
import { checkOptions, expects, vital, type Signature } from '@purekube/core/internal/model'
import { condense } from './report/condense.js'
import { describeAction } from './report/describe.js'
import { diagramOf } from './report/diagram.js'
import { formatLines } from './report/line.js'
import { Timeline } from './report/timeline.js'
import type { Model } from './scenario/model.js'
import { emitWarning, SCENARIO, WORLD } from './scenario/options.js'
import type { Scenario } from './scenario/scenario.js'
import type { World } from './scenario/world.js'
import { keyId } from './simulation/keys.js'
import { defaultPasses, settle } from './simulation/settle.js'
import { Simulation } from './simulation/simulation.js'

/** Options of {@link simulate}. */
export interface SimulateOptions
  extends
    ConfigOptions,
    Pick<World, 'objects' | 'systems' | 'unserved'>,
    Pick<Scenario, 'models' | 'crds' | 'neighbours' | 'maxPasses'> {
  /** The time at the start, in RFC 3339. Default: the present. */
  readonly now?: string
  /** Hears once of each option that was ignored, the controllers' too. Default: `process.emitWarning`. */
  readonly onWarning?: (message: string) => void
}

const SIMULATE_OPTIONS: Signature<keyof SimulateOptions> = {
  known: {
    objects: WORLD.known.objects,
    unserved: WORLD.known.unserved,
    systems: WORLD.known.systems,
    now: WORLD.known.now,
    models: SCENARIO.known.models,
    crds: SCENARIO.known.crds,
    neighbours: SCENARIO.known.neighbours,
    maxPasses: SCENARIO.known.maxPasses,
    config: vital(expects.object),
    onWarning: expects.function,
  },
}

/** How a simulation went. */
export interface Simulated {
  /** Whether the writes came to an end, with no key left failing. */
  readonly settled: boolean
  /** Who did what and when, a line each. */
  readonly timeline: readonly string[]
  /** Why it did not settle: the writes or failures that repeat, a line each. */
  readonly repeating: readonly string[]
  /** The objects at the end, with the Events that were recorded. */
  readonly objects: readonly Manifest[]
  /** How much virtual time had passed at the last line of the timeline. */
  readonly seconds: number
  /**
   * The timeline and the verdict as a Mermaid sequence diagram. Every result of `simulate` has it.
   * It is not enumerable, so comparisons and copies leave it out.
   */
  readonly diagram?: string
}

/**
 * Runs controllers on the embedded cluster, without faults and on a virtual clock, until nothing changes.
 * Objects keep the uids and status that they are given. Bad settings reject with an `InputError`.
 */
export async function simulate(controllers: Runnables, options: SimulateOptions): Promise<Simulated> {
  const mistakes = checkOptions('simulate', options, SIMULATE_OPTIONS)
  const warnings = new Warnings(options.onWarning ?? emitWarning)
  warnings.add(mistakes)
  const { objects, systems, now = timestamp(Date.now()), maxPasses = defaultPasses(objects) } = options
  const loops = configured(controllers, options)
  warnings.addLoops(loops)
  // Each model starts from the settings of the controller that talks to its system.
  const models = options.models?.map((model): Model => {
    const user = loops.find(({ uses }) =>
      uses.some((use) => use.type === 'system' && use.system.name === model.system.name),
    )
    const settings = user && options.config?.[user.controller]
    return { ...model, initial: (world, context) => model.initial({ ...world, settings }, context) }
  })
  const simulation = new Simulation({
    ...options,
    loops,
    models,
    finishDeletions: true,
    warn: (message) => warnings.add([message]),
    world: { objects, systems, now, unserved: options.unserved },
  })
  const timeline = new Timeline(simulation, false)
  simulation.observers.push((event) => event.type === 'report' && warnings.hear(event.report))
  const stuck = new Map<string, string>()
  simulation.outside.onAdmissionFailure = (message) => stuck.set(message, message)
  const latestWork = new Map<string, Reconcile>()
  simulation.observers.push((event) => {
    if (event.type !== 'report' || event.report.type !== 'finished') return
    const { reconcile, outcome } = event.report
    if (reconcile.results.length > 0) latestWork.set(keyId(reconcile), reconcile)
    if ('message' in outcome)
      stuck.set(keyId(reconcile), `${keyId(reconcile)} keeps failing: ${outcome.message}`)
    else stuck.delete(keyId(reconcile))
  })
  simulation.start()
  const livelock = await settle(simulation, maxPasses, () => false)
  const culprit = latestWork.get(livelock?.key ?? '')
  const again = culprit?.results.map(({ effect }) => `again and again: ${describeAction(effect, culprit)}`)
  const unsynced = simulation.replicas.flatMap(({ engine }) => engine.unsynced())
  const repeating = livelock ? [livelock.message, ...(again ?? [])] : [...stuck.values(), ...unsynced]
  const settled = repeating.length === 0
  const lines = condense(timeline.lines)
  const simulated = {
    settled,
    timeline: formatLines(lines),
    repeating: repeating.map(printable),
    objects: simulation.outside.manifests(),
    seconds: lines.at(-1)?.seconds ?? 0,
  }
  const verdict = settled ? ['Settled.'] : ['Did not settle.', ...repeating]
  return Object.defineProperty(simulated, 'diagram', { get: () => diagramOf(lines, verdict) })
}
