// From a module to what is checked. Every thread does this, and comes to the same.
import { InputError } from '@purekube/adapter'
import { importControllers, type Module } from '@purekube/adapter/internal/modules'
import { messageOf } from '@purekube/adapter/internal/text'
import type { Manifest, Runnable } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { checkOptions } from '@purekube/core/internal/model'
import * as fc from 'fast-check'
import { deriveScenario } from '../derived/derive-scenario.js'
import { sample } from '../faults/outside-changes.js'
import type { Model } from '../scenario/model.js'
import { SCENARIO } from '../scenario/options.js'
import type { Faults, Laws, Scenario } from '../scenario/scenario.js'
import { subjectOf } from '../search/subject.js'
import { configure } from './configure.js'

export interface Source {
  readonly path: string
  readonly controller?: string
  readonly manifests?: readonly Manifest[]
  readonly settings?: unknown
  readonly laws?: Laws
  readonly faults?: Faults
}

export interface Loaded {
  readonly controller: Runnable
  readonly scenario: Scenario
}

export async function loadScenario(source: Source): Promise<Loaded> {
  const module = await importControllers(source.path)
  const exported = await exportedScenario(module, source)
  const { controller, scenario } = withWorlds(choose(module, source), exported, source)
  const models = exported.models ?? (await module.listed<Model>('models', 'model'))
  const laws = { ...scenario.laws, ...source.laws }
  const faults = { ...scenario.faults, ...source.faults }
  return { controller, scenario: { ...scenario, models, laws, faults } }
}

function choose({ controllers }: Module, { path, controller: name }: Source): Runnable {
  const [chosen, another] = controllers.filter((one) => name === undefined || one.name === name)
  if (chosen && !another) return chosen
  const names = controllers.map((one) => one.name).join(', ')
  throw new InputError(
    chosen
      ? `${path} exports several controllers, so name one: ${names}`
      : `${path} exports no "${name}", but ${names}`,
  )
}

async function exportedScenario(module: Module, { path }: Source): Promise<Partial<Scenario>> {
  const subject = `${path}: the export "scenario"`
  const scenario = await module.exported('scenario').catch((error: unknown) => {
    throw new InputError(`${subject} failed: ${messageOf(error)}`, { cause: error })
  })
  if (scenario === undefined) return {}
  if (!isRecord(scenario)) throw new InputError(`${subject} must give an object, such as { world, atRest }`)
  checkOptions(subject, { ...scenario, world: scenario.world ?? fc.constant({}) }, SCENARIO)
  return scenario
}

function withWorlds(
  given: Runnable,
  exported: Partial<Scenario>,
  { manifests = [], settings }: Source,
): Loaded {
  const { world } = exported
  if (world === undefined || manifests.length > 0) {
    const { controller, inputs } = configure(given, settings)
    return { controller, scenario: overlay(deriveScenario(controller, { ...inputs, manifests }), exported) }
  }
  if (settings === undefined) return { controller: given, scenario: { ...exported, world } }
  if (sample(world, 0).settings !== undefined)
    throw new InputError(
      `the scenario of ${given.name} draws its settings, so give no others, or give manifests too`,
    )
  const { controller, inputs } = configure(given, settings)
  return { controller, scenario: { ...exported, world: world.map((one) => ({ ...one, ...inputs })) } }
}

/** A module's scenario, in derived worlds. */
function overlay(derived: Scenario, exported: Partial<Scenario>): Scenario {
  const crds = [...(exported.crds ?? []), ...(derived.crds ?? [])]
  const scenario = { ...derived, ...exported, world: derived.world, crds }
  if (exported.world === undefined) return scenario
  // What it allows in its own worlds does not cover what these lack.
  return {
    ...scenario,
    allowedAtRest: (...both) => [derived, exported].some((one) => one.allowedAtRest?.(...both)),
  }
}

/** The first run would refuse it too, but could not say what to export. */
export function demandModels({ controller, scenario }: Loaded, path: string): void {
  for (const use of subjectOf(controller, scenario).loops.flatMap(({ uses }) => uses)) {
    if (use.type !== 'system' || Object.keys(use.system.queries).length === 0) continue
    const { name } = use.system
    if (scenario.models?.some(({ system }) => system.name === name)) continue
    throw new InputError(
      `${controller.name} asks the system ${name}, which needs a model to answer: in ${path}, export const models = [model(...)]`,
    )
  }
}
