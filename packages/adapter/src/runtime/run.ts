import { Manager } from './manager.js'
import { configured, type Runnables } from './options/common.js'
import { checkRunOptions, runOptionWarnings, type RunOptions } from './options/run-options.js'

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

/**
 * Runs controllers against a cluster. Bad input throws an `InputError`, before anything starts.
 * It installs no signal handler, keeps no globals, and never exits the process.
 */
export function run(controllers: Runnables, options: RunOptions): Running {
  const warnings = runOptionWarnings(options)
  const loops = configured(controllers, options)
  checkRunOptions(loops, options)
  let onSynced: () => void
  const synced = new Promise<void>((resolve) => (onSynced = resolve))
  const done = new Manager(loops, options, warnings).run(() => onSynced())
  const tooLate = done.then(() =>
    Promise.reject(new Error('the run was stopped before its caches had synced')),
  )
  const ready = Promise.race([synced, tooLate])
  ready.catch(() => undefined)
  return { ready, done }
}
