import { InputError } from '@purekube/adapter'
import { configured } from '@purekube/adapter/internal/config'
import { nearMisses } from '@purekube/adapter/internal/plans'
import type { Manifest } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import { CheckFailure, checkModule, type CheckModuleOptions } from '@purekube/testkit'
import { BUILT_IN } from '../controllers/built-in.js'
import { loadControllers } from '../controllers/load.js'
import type { ConfigFlags, Switches } from '../flags.js'
import { loadObjects } from '../inputs.js'
import { print, warn } from '../output.js'
import { Progress } from '../progress.js'
import { findingLines, summaryLines } from '../text/check.js'
import { counted, paint, type Line } from '../text/paint.js'

export interface CheckFlags extends ConfigFlags {
  readonly filename?: readonly string[]
  readonly seed?: number
  readonly runs?: number
  readonly seconds?: number
  readonly replay?: string
  readonly jobs?: number
  readonly law?: Switches
  readonly fault?: Switches
  readonly realServer?: boolean
  readonly only?: string
  readonly diagram?: boolean
}

/** One controller or group, and the argument that brought it. */
interface Target {
  readonly argument: string
  readonly name: string
  readonly isAlone: boolean
  readonly settings: unknown
}

export async function checkVerb(names: readonly string[], flags: CheckFlags): Promise<boolean> {
  const { controllers, byArgument, config } = await loadControllers(names, flags)
  const targets = [...byArgument]
    .flatMap(([argument, found]) =>
      found.map(({ name }) => ({
        argument,
        name,
        isAlone: found.length === 1,
        settings: member(config, name),
      })),
    )
    .filter(({ name }) => name === (flags.only ?? name))
  const known = controllers.map(({ name }) => name).join(', ')
  if (targets.length === 0)
    throw new InputError(`--only: unknown controller "${flags.only}" (known: ${known})`)
  if (targets.length > 1 && flags.replay !== undefined)
    throw new InputError(`a replay line is of one controller, so name it with --only: ${known}`)
  const manifests = flags.filename && (await loadObjects(flags.filename))
  if (manifests) nearMisses(manifests, configured(controllers, { config })).forEach(warn)
  for (const target of targets) if (!(await checkOne(target, manifests, flags))) return false
  return true
}

async function checkOne(
  target: Target,
  manifests: Manifest[] | undefined,
  flags: CheckFlags,
): Promise<boolean> {
  const { argument, name, settings } = target
  const { seed, runs, seconds, replay, jobs, realServer, fault: faults } = flags
  // The rules of a shipped scenario were written for its own worlds.
  const laws = BUILT_IN.has(argument) && manifests ? { invariants: false, ...flags.law } : flags.law
  const module = BUILT_IN.has(argument)
    ? new URL(`../controllers/scenarios/${argument}.js`, import.meta.url)
    : argument
  const progress = new Progress()
  const tell = async (lines: readonly Line[]): Promise<void> => {
    progress.clear()
    if (flags.diagram) process.stderr.write(paint(lines, false))
    else await print(paint(lines))
  }
  try {
    const options = {
      controller: name,
      manifests,
      settings,
      seed,
      runs,
      seconds,
      replay,
      jobs,
      realServer,
      laws,
      faults,
    }
    const summary = await checkModule(module, { ...options, ...listeners(name, flags, progress) })
    await tell(
      replay === undefined
        ? summaryLines(name, summary)
        : [{ text: `${name} passed the case ${replay}.`, style: 'bold' }],
    )
    return true
  } catch (error) {
    progress.clear()
    // That is how the library refuses a law, a replay line or a scenario.
    if (error instanceof TypeError) throw new InputError(error.message, { cause: error })
    if (!(error instanceof CheckFailure)) throw error
    await tell(findingLines(error, argumentsToRepeat(target, flags)))
    if (flags.diagram) await print(`${error.diagram}\n`)
    return false
  }
}

function listeners(name: string, { runs, seconds }: CheckFlags, progress: Progress): CheckModuleOptions {
  const started = performance.now()
  const outOf = (limit: number | undefined): string => (limit === undefined ? '' : ` of ${limit}`)
  return {
    onProgress(passed) {
      const elapsed = Math.floor((performance.now() - started) / 1000)
      const done = runs === undefined ? counted(passed, 'run') : `${passed} of ${runs} runs`
      progress.show(`${name}: ${done} in ${elapsed}${outOf(seconds)} s`)
    },
    onWarning(message) {
      progress.clear()
      warn(message)
    },
  }
}

/** All that decides which case a replay line names, and how it is judged. */
function argumentsToRepeat({ argument, name, isAlone }: Target, flags: CheckFlags): string[] {
  const switched = (flag: string, switches: Switches = {}): string[] =>
    Object.entries(switches).flatMap(([one, isOn]) => [flag, isOn ? one : `${one}=off`])
  return [
    argument,
    ...(isAlone ? [] : ['--only', name]),
    ...(flags.filename ?? []).flatMap((path) => ['-f', path]),
    ...(flags.config === undefined ? [] : ['--config', flags.config]),
    ...switched('--law', flags.law),
    ...switched('--fault', flags.fault),
  ]
}
