/** Where log lines go. A pino logger fits as it is. Messages are constant, and the data is in the fields. */
export interface Logger {
  /** Detail that is silent by default, such as conflicts. */
  debug(fields: object, message: string): void
  /** What was written, and changes of state. */
  info(fields: object, message: string): void
  /** Trouble that is being retried or worked around. */
  warn(fields: object, message: string): void
  /** A failed reconcile, or the reason to stop. */
  error(fields: object, message: string): void
}
