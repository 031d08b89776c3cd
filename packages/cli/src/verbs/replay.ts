import { InputError, replay } from '@purekube/adapter'
import { BUILT_IN } from '../controllers/built-in.js'
import { loadControllers } from '../controllers/load.js'
import type { ConfigFlags } from '../flags.js'
import { print, warn } from '../output.js'
import { paint } from '../text/paint.js'
import { differenceLines, replaySummary } from '../text/replay.js'

export async function replayVerb(
  journal: string,
  names: readonly string[],
  flags: ConfigFlags & { readonly strict?: boolean },
): Promise<boolean> {
  const wanted = names.length > 0 ? names : [...BUILT_IN.keys()]
  const { controllers, config } = await loadControllers(wanted, flags)
  const result = await replay(journal, controllers, { config })
  const { same, differences, skipped, warnings } = result
  const others = skipped.filter(({ reason }) => reason === 'other-controller')
  const [other] = others
  // Skipping other controllers' entries is intended only if controllers were named and they have entries.
  if (other && (names.length === 0 || others.length === same + differences.length + skipped.length)) {
    const fix = BUILT_IN.has(other.controller) ? 'name it, or no controller' : 'give the path of its module'
    throw new InputError(
      `${journal}:${other.line}: the entry is of the controller "${other.controller}": ${fix}`,
    )
  }
  warnings.forEach(warn)
  if (same + differences.length === 0) warn(`${journal}: no entry could be replayed`)
  for (const difference of differences) await print(paint(differenceLines(journal, difference)))
  const { strict = false } = flags
  await print(paint(replaySummary(result, strict)))
  const isComplete = same > 0 && skipped.length === 0
  return differences.length === 0 && (isComplete || !strict)
}
