import type { Loop } from '../../engine/loop.js'
import type { Clusters } from '../../engine/ports/api-server.js'
import { systemClock } from '../../runtime/clock.js'
import type { Connection } from '../../runtime/http/connect.js'
import { describe, SchemaCheck } from '../../runtime/schemas/schema-check.js'
import type { PlanOptions } from './types.js'

/**
 * Checks the schemas beside a live plan. Once it has listed every kind, the plan awaits `whenListed`,
 * which warns of each mismatch, and rejects for a fatal one.
 */
export async function checkingSchemas<T>(
  loops: readonly Loop[],
  connections: Readonly<Record<string, Connection>>,
  { onWarning }: PlanOptions,
  plan: (clusters: Clusters, whenListed: () => Promise<void>) => Promise<T>,
): Promise<T> {
  let changed: (() => void) | undefined
  const check = new SchemaCheck(loops, connections, systemClock, () => changed?.())
  const whenListed = async (): Promise<void> => {
    while (!check.settled) await new Promise<void>((resolve) => (changed = resolve))
    for (const notice of check.notices())
      if (notice.finding.type === (notice.fatal ? 'unavailable' : 'mismatch')) onWarning?.(describe(notice))
    const obstacles = check.obstacles()
    if (obstacles.length > 0) throw new Error(obstacles.join('. '))
  }
  try {
    check.start()
    return await plan(check.clusters, whenListed)
  } finally {
    check.stop()
  }
}
