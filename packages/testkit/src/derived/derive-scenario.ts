import { loopsOf } from '@purekube/adapter/internal/config'
import type { Manifest, Runnable } from '@purekube/core'
import { checkRunnable, type Signature } from '@purekube/core/internal/model'
import { workloadNeighbours } from '../neighbours/workloads.js'
import { SCENARIO, vetOptions, WORLD } from '../scenario/options.js'
import type { Scenario } from '../scenario/scenario.js'
import { configOf, type World } from '../scenario/world.js'
import { objectsFromCodecs } from './from-codecs.js'
import { objectsFromManifests } from './from-manifests.js'
import { needsWorkloadNeighbours } from './roles.js'

/** Options of {@link deriveScenario}. Each world gets the `settings`, `files` and `env`. */
export interface DeriveScenarioOptions extends Pick<World, 'settings' | 'files' | 'env'> {
  /** Objects to vary, and CRDs. Default: none, and objects are drawn from the codecs. */
  readonly manifests?: readonly Manifest[]
}

export const MANIFESTS = SCENARIO.known.crds

const OPTIONS: Signature<keyof DeriveScenarioOptions> = {
  known: {
    manifests: MANIFESTS,
    settings: WORLD.known.settings,
    files: WORLD.known.files,
    env: WORLD.known.env,
  },
}

const isCrd = ({ kind }: Manifest): boolean => kind === 'CustomResourceDefinition'

/**
 * The scenario that `purekube check` makes up. Spread it into the options of {@link check}, and add rules.
 * Its worlds may lack an input, so it allows a `fail` at rest. It has the workload neighbours if they are needed.
 */
export function deriveScenario(controller: Runnable, options: DeriveScenarioOptions = {}): Scenario {
  checkRunnable(controller)
  vetOptions('deriveScenario', options, OPTIONS)
  const { manifests = [], settings, files, env } = options
  const given = Object.entries({ settings, files, env }).filter(([, value]) => value !== undefined)
  const empty: World = { objects: [], ...Object.fromEntries(given) }
  const loops = loopsOf(controller, configOf(controller, empty))
  const crds = manifests.filter(isCrd)
  const others = manifests.filter((object) => !isCrd(object))
  const drawn = others.length > 0 ? objectsFromManifests(loops, others, crds) : objectsFromCodecs(loops, crds)
  return {
    world: drawn.map((objects) => ({ ...empty, objects })),
    crds,
    neighbours: needsWorkloadNeighbours(loops) ? workloadNeighbours : {},
    allowedAtRest: ({ type }) => type === 'fail',
  }
}
