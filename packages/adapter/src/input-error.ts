/** Input that cannot be used: a setting, a file or credentials. The message is one line that names the cause. */
export class InputError extends Error {
  /** Tells it from other errors. */
  override readonly name = 'InputError'
}
