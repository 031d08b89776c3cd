import type { Controller, Runnable, Use } from '@purekube/core'
import { membersOf } from '@purekube/core/internal/model'

/**
 * The same controller with its `uses` fixed and no settings to give, so that CRDs can be derived without a config.
 * Without a stand-in, that works only where `uses` never looks at its argument. Any other is returned as it is.
 */
export function withoutSettings(runnable: Runnable, standIn: unknown = untouchable()): Runnable {
  const fix = (member: Controller): Controller => {
    const uses = member.uses(standIn)
    return { ...member, config: undefined, resolve: undefined, uses: (): readonly Use[] => uses }
  }
  try {
    return { name: runnable.name, members: membersOf(runnable).map(fix) }
  } catch {
    return runnable
  }
}

function untouchable(): object {
  const { proxy, revoke } = Proxy.revocable({}, {})
  revoke()
  return proxy
}
