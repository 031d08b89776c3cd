import { apply, applyStatus, childOf, controller, get, isControlledBy, manages, now } from '@purekube/core'
import { withCondition, writesStatus, type Key, type ObservedOf, type Plan } from '@purekube/core'
import { ConfigMap } from '@purekube/core/kinds/core'
import { Banner } from './kinds.js'

// What one Banner's reconcile reads. It runs again whenever one of these objects changes.
function* observe(key: Key) {
  return { banner: yield* get(Banner, key), child: yield* get(ConfigMap, key), time: yield* now() }
}

// What to do about it: a list of actions, which is empty when nothing differs.
function reconcile({ banner, child, time }: ObservedOf<typeof observe>): Plan {
  if (banner === null) return [] // The garbage collector removes the child.

  const report = (status: boolean, reason: string): Plan =>
    applyStatus(Banner, banner, {
      conditions: withCondition(banner, { type: 'Ready', status, reason }, time),
    })
  if (child !== null && !isControlledBy(child, banner)) return report(false, 'NameTaken')

  const { text, loud } = banner.spec
  const desired = { metadata: childOf(Banner, banner), data: { text: loud ? text.toUpperCase() : text } }
  return [...apply(ConfigMap, child, desired), ...report(true, 'Published')]
}

export const banners = controller({
  name: 'banners',
  for: Banner,
  // All that it may touch. The watches and the RBAC follow from this.
  uses: () => [writesStatus(Banner), manages(ConfigMap)],
  observe,
  reconcile,
})
