import type { Kind } from '@purekube/core'
import { isSensitive, webhooksOf, type Loop } from '../../engine/loop.js'
import { answerAdmission } from './admission-review.js'
import { answerConversion } from './conversion-review.js'
import { admissionPath, CONVERSION_PATH, PHASES } from './paths.js'
import type { Answer } from './review.js'

export interface Route {
  readonly type: 'admission' | 'conversion'
  /** Throws a `Refusal` for a body that is no review of its kind. */
  answer(body: unknown): Answer
}

export type Routes = ReadonlyMap<string, Route>

/** What answers at each path. It is empty for controllers without webhooks. */
export function routesOf(loops: readonly Loop[]): Routes {
  const { admissions, conversions } = webhooksOf(loops)
  const guarded = (kind: Kind): Kind => ({
    ...kind,
    sensitive: loops.some((loop) => isSensitive(loop, kind)),
  })
  const routes = new Map<string, Route>()
  for (const admission of admissions.map((one) => ({ ...one, kind: guarded(one.kind) }))) {
    for (const phase of PHASES.filter((one) => one in admission)) {
      const answer = (body: unknown): Answer => answerAdmission(admission, phase, body)
      routes.set(admissionPath(admission, phase), { type: 'admission', answer })
    }
  }
  const converting = conversions.map((one) => ({ ...one, hub: guarded(one.hub) }))
  if (converting.length > 0)
    routes.set(CONVERSION_PATH, { type: 'conversion', answer: (body) => answerConversion(converting, body) })
  return routes
}
