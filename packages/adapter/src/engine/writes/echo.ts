import type { Guard, ManifestMetadata } from '@purekube/core'
import type { Informer } from '../cache/informer.js'
import { isNewer } from '../cache/versions.js'
import type { Cancel, Clock } from '../ports/clock.js'
import type { Write } from '../reconcile/decide.js'

/** A confirmed write, and how to tell that the cache has seen it. */
export interface Echo {
  readonly informer: Informer
  readonly key: string
  arrived(): boolean
}

/** How long a watch may take to show a write before it is taken for stuck. */
export const ECHO_TIMEOUT = 30_000

/** `undefined` for a write that changed nothing. `stored` is the reply's metadata. */
export function echoOf(
  write: Write,
  guard: Guard,
  stored: ManifestMetadata | undefined,
  informer: Informer,
  key: string,
): Echo | undefined {
  if (write.type === 'delete') {
    const arrived = (): boolean => {
      const metadata = informer.peek(key)?.metadata
      return metadata === undefined || metadata.uid !== guard.uid || metadata.deletionTimestamp !== undefined
    }
    return { informer, key, arrived }
  }
  const version = stored?.resourceVersion
  if (stored === undefined || version === undefined) return undefined
  if (version !== guard.resourceVersion) {
    const arrived = (): boolean =>
      informer.watcher.version === version ||
      isNewer(informer.watcher.version, version) ||
      informer.peek(key)?.metadata.resourceVersion === version
    return { informer, key, arrived }
  }
  // The write that removes the last finalizer deletes the object, and replies with the old version.
  const removed =
    stored.deletionTimestamp !== undefined && !stored.finalizers?.length && !stored.deletionGracePeriodSeconds
  return removed
    ? { informer, key, arrived: () => informer.peek(key)?.metadata.uid !== stored.uid }
    : undefined
}

/** Calls back once the cache shows a write. If that takes too long, it relists, and the list is the echo. */
export function awaitEcho({ informer, key, arrived }: Echo, clock: Clock, done: () => void): Cancel {
  let overdue = false
  const stopTimer = clock.after(ECHO_TIMEOUT, () => {
    overdue = true
    // Any list that began after the write will do.
    informer.relistUnlessRecent(ECHO_TIMEOUT)
  })
  const stopObserving = informer.observe(key, (relisted) => {
    if (!arrived() && !(relisted && (overdue || informer.stopped))) return
    cancel()
    done()
  })
  const cancel = (): void => {
    stopTimer()
    stopObserving()
  }
  return cancel
}
