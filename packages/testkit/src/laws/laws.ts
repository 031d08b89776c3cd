import type { Laws, Scenario } from '../scenario/scenario.js'
import { withDefaults } from '../scenario/switches.js'

export type Law = keyof Laws

/** A law is on by default only if no correct controller breaks it. */
const DEFAULT_LAWS: Required<Laws> = {
  converges: true,
  noFight: true,
  emptyAtRest: true,
  noRefusedWrite: true,
  invariants: true,
  noMissedWakeUp: true,
  withinUses: true,
  pure: true,
  roundTrip: true,
  nothingStuck: true,
  nothingLeftBehind: true,
  noNeedlessDeletion: true,
  recovers: true,
  sameAsFaultFree: false,
  sameAsFreshInstall: false,
  noOrphans: false,
}

export function lawsOf({ laws }: Pick<Scenario, 'laws'>): Required<Laws> {
  const { converges = true, emptyAtRest = true } = laws ?? {}
  return withDefaults('laws', { ...DEFAULT_LAWS, noFight: converges, noRefusedWrite: emptyAtRest }, laws)
}
