import { resolveConfig } from '@purekube/adapter/internal/config'
import type { Manifest, Runnable } from '@purekube/core'
import { member } from '@purekube/core/internal/json'

/** Everything that a controller starts out with. It is plain JSON. */
export interface World {
  /** The objects in the cluster. What they lack of uid, version and namespace is filled in; their status is kept. */
  readonly objects: readonly Manifest[]
  /** The optional kinds that the cluster lacks at the start, such as `ServiceMonitor`. Default: none. */
  readonly unserved?: readonly string[]
  /** The controller's settings, as a config file has them under its name. Default: none. */
  readonly settings?: unknown
  /** The text of each file that `resolve` reads, by path. Default: none. */
  readonly files?: Readonly<Record<string, string>>
  /** The environment variables that `resolve` sees. Default: none. */
  readonly env?: Readonly<Record<string, string>>
  /** Whatever the model of an outside system wants to start from, by the system's name. Default: none. */
  readonly systems?: Readonly<Record<string, unknown>>
  /** The time at the start, in RFC 3339. Default: `2030-01-01T00:00:00Z`. */
  readonly now?: string
}

export function startOf({ now = '2030-01-01T00:00:00Z' }: World): number {
  const start = Date.parse(now)
  if (Number.isNaN(start)) throw new TypeError(`a world's "now" must be a time in RFC 3339, not "${now}"`)
  return start
}

export const configOf = (controller: Runnable, world: World): unknown =>
  resolveConfig(controller, world.settings, (read) => {
    if (read.type === 'env') return member(world.env, read.name)
    const text = member(world.files, read.path)
    if (text === undefined) throw new Error(`${read.path}: the world has no such file`)
    return text
  })
