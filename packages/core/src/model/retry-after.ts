import { Misuse } from './misuse.js'
import { checkArgument, expects, typeName } from './options.js'

/** A handler or a model throws this to fail, and to say how soon another try is worth making. */
export class RetryAfter extends Error {
  /** Tells it from other errors. */
  override readonly name = 'RetryAfter'
  /** If the reconcile fails, its retry waits at least this long. A change to what the key read ends the wait. */
  readonly seconds: number

  /** As with any error of a handler, the message reaches the controller and the `cause` is only logged. */
  constructor(seconds: number, message: string, options?: { readonly cause?: unknown }) {
    super(message, options)
    if (!Number.isFinite(seconds) || seconds < 0) {
      const found = typeof seconds === 'number' ? seconds : typeName(seconds)
      throw new Misuse(`RetryAfter needs a number of seconds from 0 up, not ${found}`)
    }
    checkArgument('RetryAfter', 'the message', message, expects.string)
    this.seconds = seconds
  }
}
