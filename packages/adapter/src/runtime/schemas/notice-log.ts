import type { Logger } from '../../engine/ports/logger.js'
import { describe, type Notice } from './schema-check.js'

/** Logs each finding once. A schema that has always fitted is not worth a line. */
export class NoticeLog {
  private known = new Set<string>()
  private mismatched: readonly Notice[] = []

  constructor(private readonly logger: Logger) {}

  update(notices: readonly Notice[]): void {
    for (const notice of notices) if (!this.known.has(describe(notice))) this.log(notice)
    this.known = new Set(notices.map(describe))
    this.mismatched = notices.filter(({ finding }) => finding.type === 'mismatch')
  }

  private log(notice: Notice): void {
    const { controller, fatal, kind, finding } = notice
    const about = { controller, kind: kind.kind, apiVersion: finding.apiVersion }
    const trouble = { ...about, error: describe(notice) }
    if (finding.type === 'mismatch') this.logger[fatal ? 'error' : 'warn'](trouble, 'a schema does not fit')
    else if (finding.type === 'unavailable')
      this.logger[fatal ? 'warn' : 'debug'](trouble, 'a schema is unavailable')
    else if (this.mismatched.some((one) => one.controller === controller && one.kind === kind))
      this.logger.info(about, 'a schema fits again')
  }
}
