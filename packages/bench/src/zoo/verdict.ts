import { examine } from './examine.js'
import type { Pattern } from './pattern.js'

/** How a pattern fared on some seeds. */
export interface Verdict {
  /** One for each seed on which the bug was caught. */
  readonly catches: readonly { readonly runs: number; readonly law: string }[]
  /** Whether it was caught on every seed with no rule. */
  readonly needsNoRule: boolean
  /** One for each seed on which the twin failed. */
  readonly alarms: readonly string[]
}

/** Tries seeds 1 to `seeds`. The rules are left out until the bug has once been missed without them. */
export async function judge(pattern: Pattern, seeds: number): Promise<Verdict> {
  const catches: Verdict['catches'][number][] = []
  const alarms: string[] = []
  let needsNoRule = true
  for (let seed = 1; seed <= seeds; seed++) {
    const effort = { seed, shrink: false }
    let failure = needsNoRule ? await examine(pattern, 'bare', effort) : undefined
    if (failure === undefined) {
      needsNoRule = false
      failure = await examine(pattern, 'faulty', effort)
    }
    if (failure) catches.push({ runs: failure.runs, law: failure.law })
    const alarm = await examine(pattern, 'twin', effort)
    if (alarm) alarms.push(`false alarm on seed ${seed}: ${alarm.message}`)
  }
  return { catches, needsNoRule, alarms }
}
