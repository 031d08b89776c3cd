import { expects, type Signature, vital } from '@purekube/core/internal/model'
import { checkNamespaces } from '../../runtime/options/names.js'
import { HANDLERS, hasMethod, optionWarnings, SCOPE_ADVICE } from '../../runtime/options/signature.js'
import type { PlanOptions } from './types.js'

const PLAN: Signature<keyof PlanOptions> = {
  known: {
    objects: vital(expects.list),
    unserved: vital(expects.strings),
    clusters: vital(expects.object),
    config: vital(expects.object),
    handlers: HANDLERS,
    namespaces: vital(expects.anything),
    now: vital({
      expected: 'a time in RFC 3339',
      is: (value) => typeof value === 'string' || hasMethod(value, 'toISOString'),
    }),
    onWarning: expects.function,
  },
  refused: { ...SCOPE_ADVICE, shard: 'a plan covers every shard' },
}

export function checkPlanOptions(options: PlanOptions): void {
  for (const warning of optionWarnings('plan', options, PLAN)) options.onWarning?.(warning)
  checkNamespaces(options.namespaces ?? undefined)
}
