const MIB = 1024 * 1024

export const LIMITS = {
  // An object and its old state, of 3 MiB each at most.
  admissionBytes: 7 * MIB,
  // A whole list is converted in one request.
  conversionBytes: 64 * MIB,
  /** Of all the requests that are arriving at one time. */
  bufferedBytes: 128 * MIB,
  values: 4_000_000,
  depth: 200,
  /** For the handshake, and again for a request to arrive. */
  seconds: 5,
}

export type Limits = typeof LIMITS

export const inMiB = (bytes: number): string => `${bytes / MIB} MiB`

/** A request that gets no review. The message quotes nothing of it. */
export class Refusal extends Error {
  constructor(
    readonly code: 400 | 404 | 405 | 413 | 415 | 503,
    message: string,
  ) {
    super(message)
  }
}
