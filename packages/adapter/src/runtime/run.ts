import type { ObjectName } from '@purekube/core'
import { Manager } from './manager.js'
import { configured, type Runnables } from './options/common.js'
import { checkRunOptions, runOptionWarnings, type RunOptions } from './options/run-options.js'
import { keyToWake } from './wake.js'

/** A run that has started. Neither promise causes an unhandled rejection. */
export interface Running {
  /** Resolves when every cache has synced, on a standby too. Rejects if the run ends before that. */
  readonly ready: Promise<void>
  /**
   * Settles when the run has ended and nothing of it is left. It resolves after `signal` was aborted. It rejects
   * when the lease is lost, and with an `InputError` when a port, the journal or the webhooks' certificate cannot be opened.
   */
  readonly done: Promise<void>
}

/** What {@link run} returns. */
export interface RunHandle extends Running {
  /**
   * Has a key reconciled again, for an event that no watch sees. `controller` is a name, or `group/member`, and a
   * singleton takes no `object`. Wakes of one key coalesce. It does nothing on a standby, after the stop, or for an
   * object that the controller does not know. An unknown controller or a malformed name throws an `InputError`.
   */
  readonly wake: (controller: string, object?: ObjectName) => void
}

/**
 * Runs controllers against a cluster. Bad input throws an `InputError`, before anything starts.
 * It installs no signal handler, keeps no globals, and never exits the process.
 */
export function run(controllers: Runnables, options: RunOptions): RunHandle {
  const warnings = runOptionWarnings(options)
  const loops = configured(controllers, options)
  checkRunOptions(loops, options)
  let onSynced: () => void
  const synced = new Promise<void>((resolve) => (onSynced = resolve))
  const manager = new Manager(loops, options, warnings)
  const done = manager.run(() => onSynced())
  const tooLate = done.then(() =>
    Promise.reject(new Error('the run was stopped before its caches had synced')),
  )
  const ready = Promise.race([synced, tooLate])
  ready.catch(() => undefined)
  return { ready, done, wake: (controller, object) => manager.wake(keyToWake(loops, controller, object)) }
}
