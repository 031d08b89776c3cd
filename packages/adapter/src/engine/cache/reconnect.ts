import { hasCode, type ApiError } from '../ports/api-server.js'

/** How a list or a watch came to an end. `error` is `null` for a clean close. */
export interface Interruption {
  readonly during: 'list' | 'watch'
  readonly error: ApiError | null
  readonly lastedMilliseconds: number
}

export interface Reconnection {
  readonly next: 'list' | 'watch'
  readonly delay: number
  /** Interruptions in a row, with no healthy watch between them. */
  readonly failures: number
}

/** A CRD or a permission is missing, so the cache no longer says what exists. */
export const isDenied = (error: ApiError | null): boolean => hasCode(error, 403, 404)

/** Decides how a watcher carries on. `jitter` is in [0, 1). */
export function reconnect(failuresBefore: number, interruption: Interruption, jitter: number): Reconnection {
  const { during, error, lastedMilliseconds } = interruption
  const healthy = during === 'watch' && lastedMilliseconds >= (error === null ? 1_000 : 10_000)
  const failures = healthy ? 0 : failuresBefore + 1
  const resumable = during === 'watch' && (error?.type !== 'status' || hasCode(error, 401, 429, 502, 503))
  // Someone is about to install what is missing, and should not have to wait long after that.
  const longest = isDenied(error) ? 2_500 : 15_000
  const backOff = healthy ? 0 : Math.min(400 * 2 ** (failures - 1), longest)
  return { next: resumable ? 'watch' : 'list', delay: backOff * (1 + jitter), failures }
}
