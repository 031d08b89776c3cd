import type { Guard, ManifestMetadata, Metadata } from '@purekube/core'
import type { Informer } from '../cache/informer.js'
import { isNewer } from '../cache/versions.js'
import type { Clock } from '../ports/clock.js'

/** Whether the cache has seen a write, given what it holds of the object and the version that it has reached. */
export type EchoTest = (cached: Metadata | undefined, version: string) => boolean

/** A confirmed write that the watch is yet to show. */
export interface Echo {
  readonly informer: Informer
  readonly key: string
  readonly test: EchoTest
  /** How many lists had begun when it was confirmed. Any later one shows it. */
  readonly listsBegun: number
}

/** How long a watch may take to show a write before it is taken for stuck. */
export const ECHO_TIMEOUT = 30_000

export const reached =
  (wanted: string): EchoTest =>
  (cached, version) =>
    version === wanted || isNewer(version, wanted) || cached?.resourceVersion === wanted

export function versionEcho(guard: Guard, stored: ManifestMetadata | undefined): EchoTest | undefined {
  const written = stored?.resourceVersion
  if (stored === undefined || written === undefined) return undefined
  if (written !== guard.resourceVersion) return reached(written)
  // The write that removes the last finalizer deletes the object, and replies with the old version.
  const removed =
    stored.deletionTimestamp !== undefined && !stored.finalizers?.length && !stored.deletionGracePeriodSeconds
  return removed ? (cached) => cached?.uid !== stored.uid : undefined
}

/** The watch shows nothing of an object outside its selection, except that it has left. */
export const departureEcho =
  (test: EchoTest): EchoTest =>
  (cached, version) =>
    cached === undefined || test(cached, version)

export const deletionEcho =
  ({ uid }: Guard): EchoTest =>
  (cached) =>
    cached === undefined || cached.uid !== uid || cached.deletionTimestamp !== undefined

const hasArrived = ({ informer, key, test, listsBegun }: Echo): boolean =>
  informer.stopped ||
  !informer.served ||
  informer.watcher.lastList > listsBegun ||
  test(informer.peek(key)?.metadata, informer.watcher.version)

/**
 * Calls back once the cache shows some writes. They are awaited in order,
 * because a deletion looks done for as long as the cache has not seen the creation before it.
 */
export function awaitEchoes(echoes: readonly Echo[], clock: Clock, done: () => void): void {
  const position = echoes.findIndex((echo) => !hasArrived(echo))
  const echo = echoes[position]
  if (echo === undefined) return done()
  let overdue = false
  const stopTimer = clock.after(ECHO_TIMEOUT, () => {
    overdue = true
    echo.informer.watcher.listSoon()
  })
  const stopObserving = echo.informer.observe(echo.key, (progress) => {
    if (!hasArrived(echo)) {
      // A slow list that began before the write is allowed to end, and is then followed by another.
      if (overdue && progress === 'list') echo.informer.watcher.listSoon()
      return
    }
    stopTimer()
    stopObserving()
    awaitEchoes(echoes.slice(position + 1), clock, done)
  })
}
