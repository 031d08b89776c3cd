import { jsonEqual, type JsonObject } from '@purekube/core'
import { type Either, isLeft } from 'fp-ts/lib/Either.js'
import { type ApiError, type ApiRequest, hasCode } from '../../engine/ports/api-server.js'
import { type Candidate, claim, holderOf, read, secondsOf, specOf, vacate } from './record.js'

/** All times are the clock's `elapsed`. The times in the record come from other clocks, and decide nothing. */
export interface State {
  readonly phase: 'standby' | 'leader' | 'releasing' | 'released' | 'lost'
  /** The lease as last seen, and since when it has looked like that. */
  readonly seen?: { readonly lease: JsonObject; readonly since: number }
  /** Whether the last reply was to our own write, so that the next write needs no read before it. */
  readonly justWrote?: boolean
  /** Whether the lease may name this candidate. */
  readonly claimed?: boolean
  /** When a leader must stop, or a release gives up. */
  readonly deadline: number
  /** The one request whose reply counts. */
  readonly pending?: { readonly request: ApiRequest; readonly sentAt: number }
  /** When the next `wake` is due. */
  readonly wakeAt: number
}

export type Input =
  | { readonly type: 'wake' | 'release' }
  | { readonly type: 'reply'; readonly result: Either<ApiError, JsonObject> }

export interface Moment {
  readonly now: number
  readonly elapsed: number
  readonly random: number
}

export const JITTER = 0.2

export const initial: State = { phase: 'standby', deadline: Infinity, wakeAt: 0 }

export const leads = (state: State, elapsed: number): boolean =>
  state.phase === 'leader' && elapsed < state.deadline

export const hasEnded = ({ phase }: State): boolean => phase === 'released' || phase === 'lost'

/** Half the time to renew, so that one request that hangs does not cost the lease. */
const requestTimeout = (candidate: Candidate): number => (candidate.renewSeconds * 1000) / 2

const end = (state: State, phase: 'released' | 'lost'): State => ({ ...state, phase, pending: undefined })

const sleep = (state: State, until: number): State => ({
  ...state,
  pending: undefined,
  wakeAt: Math.min(until, state.deadline),
})

const send = (candidate: Candidate, state: State, request: ApiRequest, { elapsed }: Moment): State => ({
  ...sleep(state, elapsed + requestTimeout(candidate)),
  pending: { request, sentAt: elapsed },
  claimed: state.claimed || request.verb !== 'get',
})

function see(state: State, lease: JsonObject, { elapsed }: Moment): State {
  const unchanged = state.seen !== undefined && jsonEqual(specOf(state.seen.lease), specOf(lease))
  return { ...state, seen: { lease, since: unchanged ? state.seen.since : elapsed } }
}

function campaign(candidate: Candidate, state: State, input: Input, moment: Moment): State {
  const { pending, justWrote } = state
  const next = (request: ApiRequest, from: State = state): State =>
    send(candidate, { ...from, justWrote: false }, request, moment)
  if (input.type !== 'reply' || pending === undefined) {
    if (!justWrote || pending !== undefined) return next(read(candidate))
    return send(candidate, state, claim(candidate, state.seen?.lease, moment.now), moment)
  }

  const jitter = state.phase === 'standby' ? JITTER * moment.random : 0
  const nextTry = pending.sentAt + candidate.retrySeconds * 1000 * (1 + jitter)
  const wasRead = pending.request.verb === 'get'
  if (isLeft(input.result)) {
    if (wasRead && hasCode(input.result.left, 404)) return next(claim(candidate, undefined, moment.now))
    if (justWrote && hasCode(input.result.left, 404, 409)) return next(read(candidate))
    return sleep({ ...state, justWrote: false }, nextTry)
  }

  const lease = input.result.right
  const updated = see(state, lease, moment)
  if (!wasRead) {
    // Counting from when the write was sent is safe: the standbys start their count later, when they see it.
    const deadline = pending.sentAt + candidate.renewSeconds * 1000
    if (moment.elapsed >= deadline) return next(read(candidate), updated)
    const leader: State = { ...updated, phase: 'leader', justWrote: true, deadline }
    return sleep(leader, pending.sentAt + candidate.retrySeconds * 1000)
  }

  const holder = holderOf(lease)
  if (holder !== '' && holder !== candidate.identity) {
    if (state.phase === 'leader') return end(updated, 'lost')
    const expiry = (updated.seen?.since ?? moment.elapsed) + secondsOf(lease) * 1000
    if (moment.elapsed < expiry) return sleep({ ...updated, claimed: false }, Math.min(nextTry, expiry))
  }
  return next(claim(candidate, lease, moment.now), updated)
}

/** Waits for a write in flight before it reads. Otherwise that write could take the lease after the read found it free. */
function beginRelease(candidate: Candidate, state: State, moment: Moment): State {
  if (!state.claimed) return end(state, 'released')
  const releasing: State = {
    ...state,
    phase: 'releasing',
    deadline: moment.elapsed + requestTimeout(candidate),
  }
  const writing = state.pending !== undefined && state.pending.request.verb !== 'get'
  if (!writing) return send(candidate, releasing, read(candidate), moment)
  return { ...releasing, wakeAt: moment.elapsed + requestTimeout(candidate) / 2 }
}

function release(candidate: Candidate, state: State, input: Input, moment: Moment): State {
  if (input.type === 'release') return state
  if (moment.elapsed >= state.deadline) return end(state, 'released')
  if (input.type !== 'reply') return send(candidate, state, read(candidate), moment)
  if (isLeft(input.result)) {
    if (hasCode(input.result.left, 401, 403, 404)) return end(state, 'released')
    return sleep(state, moment.elapsed + (candidate.retrySeconds * 1000) / 4)
  }
  const lease = input.result.right
  const updated = see(state, lease, moment)
  if (holderOf(lease) !== candidate.identity) return end(updated, 'released')
  return send(candidate, updated, vacate(candidate, lease, moment.now), moment)
}

/** The whole election. A new `pending` is a request to send; a `wake` while one is pending abandons it. */
export function step(candidate: Candidate, state: State, input: Input, moment: Moment): State {
  if (hasEnded(state)) return state
  if (state.phase === 'releasing') return release(candidate, state, input, moment)
  // Checked first, so that a reply that was held up while the process was frozen cannot revive a leader.
  if (state.phase === 'leader' && !leads(state, moment.elapsed)) return end(state, 'lost')
  if (input.type === 'release') return beginRelease(candidate, state, moment)
  return campaign(candidate, state, input, moment)
}
