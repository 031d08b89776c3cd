import { check, CheckFailure, type CheckOptions } from '@purekube/testkit'
import type { Pattern } from './pattern.js'

/** The faulty controller without its rules or with them, or the mended one with them. */
export type Subject = 'bare' | 'faulty' | 'twin'

/** Checks one subject of a pattern at default settings, and gives the failure if there is one. */
export async function examine(
  { controller, scenario, rules }: Pattern,
  subject: Subject,
  effort: Pick<CheckOptions, 'seed' | 'runs' | 'shrink'>,
): Promise<CheckFailure | undefined> {
  try {
    await check(controller(subject === 'twin'), {
      ...scenario,
      ...(subject !== 'bare' && rules),
      ...effort,
      onWarning: () => undefined,
    })
    return undefined
  } catch (error) {
    if (error instanceof CheckFailure) return error
    throw error
  }
}
