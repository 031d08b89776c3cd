import { configured } from '@purekube/adapter/internal/config'
import { nearMisses } from '@purekube/adapter/internal/plans'
import { toYaml } from '@purekube/adapter/internal/text'
import { simulate } from '@purekube/testkit'
import { loadControllers } from '../controllers/load.js'
import type { ConfigFlags } from '../flags.js'
import { loadObjects } from '../inputs.js'
import { complain, print, toJson, warn } from '../output.js'
import { paint, type Line } from '../text/paint.js'

export interface SimulateFlags extends ConfigFlags {
  readonly filename: readonly string[]
  readonly unserved?: readonly string[]
  readonly now?: string
  readonly output: 'text' | 'yaml' | 'json'
  readonly diagram?: boolean
}

export async function simulateVerb(names: readonly string[], flags: SimulateFlags): Promise<boolean> {
  const { controllers, config, models } = await loadControllers(names, flags)
  const objects = await loadObjects(flags.filename)
  nearMisses(objects, configured(controllers, { config })).forEach(warn)
  const result = await simulate(controllers, {
    objects,
    config,
    models: await models(),
    unserved: flags.unserved,
    now: flags.now,
    onWarning: warn,
  })
  const list = { apiVersion: 'v1', kind: 'List', items: result.objects }
  if (flags.diagram) await print(`${result.diagram}\n`)
  else if (flags.output === 'json') await print(toJson(list))
  else if (flags.output === 'yaml') await print(toYaml([list]))
  else {
    const verdict: Line = { text: result.settled ? 'Settled.' : 'Did not settle.', style: 'bold' }
    await print(paint([...result.timeline.map((text) => ({ text })), verdict]))
  }
  result.repeating.forEach(complain)
  return result.settled
}
