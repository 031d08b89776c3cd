import { InputError, replay } from '@purekube/adapter'
import { BUILT_IN } from '../controllers/built-in.js'
import { loadControllers } from '../controllers/load.js'
import type { ConfigFlags } from '../flags.js'
import { print, printEach, warn } from '../output.js'
import { paint } from '../text/paint.js'
import { differenceLines, replaySummary } from '../text/replay.js'

export async function replayVerb(
  journal: string,
  names: readonly string[],
  flags: ConfigFlags,
): Promise<boolean> {
  const { controllers, config } = await loadControllers(
    names.length > 0 ? names : [...BUILT_IN.keys()],
    flags,
  )
  const result = await replay(journal, controllers, { config })
  const { same, differences, skipped, warnings } = result
  const others = skipped.filter(({ reason }) => reason === 'other-controller')
  const [other] = others
  // Leaving entries out is the user's choice only when controllers were named, and some entry is theirs.
  if (other && (names.length === 0 || others.length === same + differences.length + skipped.length)) {
    const fix = BUILT_IN.has(other.controller) ? 'name it, or no controller' : 'give the path of its module'
    throw new InputError(
      `${journal}:${other.line}: the entry is of the controller "${other.controller}": ${fix}`,
    )
  }
  warnings.forEach(warn)
  if (same + differences.length === 0) warn(`${journal}: no entry could be replayed`)
  await printEach(differences, (difference) => paint(differenceLines(journal, difference)))
  await print(paint([replaySummary(result)]))
  return differences.length === 0
}
