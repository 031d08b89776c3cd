/** What a key wants to read has not synced. It is woken when that has. Thrown often, so it is no `Error`. */
export const NOT_SYNCED = Symbol('not synced')

/** A read or an action is outside `uses`. */
export class Refusal extends Error {}

/** A read that failed through no fault of the controller's code. */
export class ReadFailure extends Error {
  constructor(
    message: string,
    /** The cluster as a whole is in trouble. */
    readonly outage = false,
  ) {
    super(message)
  }
}

/** A key may not run here, or not yet. Nothing has gone wrong. */
export class Postponed extends Error {
  constructor(readonly verdict: { readonly elsewhere?: boolean; readonly requeueSeconds?: number }) {
    super('the reconcile is postponed')
  }
}
