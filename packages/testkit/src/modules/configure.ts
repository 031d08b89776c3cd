import { readFromProcess, resolveConfig } from '@purekube/adapter/internal/config'
import type { Controller, Runnable } from '@purekube/core'
import type { World } from '../scenario/world.js'

export interface Configured {
  readonly controller: Runnable
  /** What each world needs. */
  readonly inputs: Pick<World, 'settings' | 'files'>
}

/**
 * Resolves settings against this process's files and environment. A report prints its world, and variables hold
 * credentials, so those go into the controller and not into the world.
 */
export function configure(runnable: Runnable, settings: unknown): Configured {
  const files = new Map<string, string>()
  const config = resolveConfig(runnable, settings, (read) => {
    const text = readFromProcess(read)
    if (read.type === 'file' && text !== undefined) files.set(read.path, text)
    return text
  })
  function* resolve(): Generator<never, unknown> {
    return config
  }
  const bind = (one: Controller): Controller => (one.resolve ? { ...one, resolve } : one)
  return {
    controller: 'members' in runnable ? { ...runnable, members: runnable.members.map(bind) } : bind(runnable),
    inputs: { settings, ...(files.size > 0 && { files: Object.fromEntries(files) }) },
  }
}
