import { hasCode, type ApiError } from '../ports/api-server.js'

/** `probing` asks whether the server still has the history that the watch was following. */
type Activity = 'listing' | 'probing' | 'watching'

export type WatchState = {
  /** Lists and watches that have ended badly in a row. */
  readonly failures: number
  /** When this phase began, on the clock's `elapsed`. */
  readonly since: number
} & (
  | { readonly phase: Activity | 'stopped' }
  | { readonly phase: 'backingOff'; readonly next: Activity; readonly delay: number }
)

export type WatchInput =
  /** `list` drops whatever is under way. */
  | { readonly type: 'list' | 'upToDate' | 'backedOff' | 'stop' }
  /** The list failed, or the watch ended. `error` is `null` for a clean close, and `jitter` is in [0, 1). */
  | { readonly type: 'ended'; readonly error: ApiError | null; readonly jitter: number }

export const INITIAL: WatchState = { phase: 'stopped', failures: 0, since: 0 }

/** A CRD or a permission is missing, so the cache no longer says what exists. */
export const isDenied = (error: ApiError | null): boolean => hasCode(error, 403, 404)

/** The whole life of a watcher. */
export function step(state: WatchState, input: WatchInput, now: number): WatchState {
  const { failures } = state
  switch (input.type) {
    case 'list':
      return { phase: 'listing', failures, since: now }
    case 'upToDate':
      return { phase: 'watching', failures, since: now }
    case 'ended':
      return backOff(state, input.error, input.jitter, now)
    case 'backedOff':
      return state.phase === 'backingOff' ? { phase: state.next, failures, since: now } : state
    case 'stop':
      return { phase: 'stopped', failures, since: now }
  }
}

function backOff(state: WatchState, error: ApiError | null, jitter: number, now: number): WatchState {
  const watched = state.phase === 'watching'
  const healthy = watched && now - state.since >= (error === null ? 1_000 : 10_000)
  const failures = healthy ? 0 : state.failures + 1
  // Someone is about to install what is missing, and should not have to wait long after that.
  const longest = isDenied(error) ? 2_500 : 15_000
  const delay = healthy ? 0 : Math.min(400 * 2 ** (failures - 1), longest) * (1 + jitter)
  return { phase: 'backingOff', next: watched ? afterWatch(error) : 'listing', delay, failures, since: now }
}

/**
 * A server that comes back may have been restored from a backup, and would then keep a resumed watch waiting in silence.
 * So a broken connection is followed by a probe, and a probe that fails by a new list.
 */
function afterWatch(error: ApiError | null): Activity {
  if (error === null || hasCode(error, 401, 429)) return 'watching'
  return error.type === 'network' || hasCode(error, 502, 503) ? 'probing' : 'listing'
}
