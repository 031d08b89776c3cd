import { childOf, ensure, isControlledBy, type Runnable } from '@purekube/core'
import { ConfigMap, widget, Widget } from '@purekube/e2e/engine'
import { check, CheckFailure, type CheckOptions } from '@purekube/testkit'
import * as fc from 'fast-check'

export const oneWidget = fc.integer({ min: 1, max: 3 }).map((size) => ({ objects: [widget('a', { size })] }))

/** The failure, if there is one. */
export const outcomeOf = (controller: Runnable, options: Partial<CheckOptions> = {}) =>
  check(controller, {
    world: oneWidget,
    editable: [Widget],
    seed: 1,
    runs: 30,
    shrink: false,
    onWarning: () => {},
    ...options,
  }).then(
    () => undefined,
    (error) => (error instanceof CheckFailure ? error : Promise.reject(error)),
  )

export const passes = async (controller: Runnable, options: Partial<CheckOptions> = {}) => {
  const failure = await outcomeOf(controller, options)
  if (failure) throw failure
}

/** Keeps a child of a Widget as given, unless a former Widget's is in its place. */
export const keep = (owner, found, data, suffix = '') =>
  found && !isControlledBy(found, owner)
    ? []
    : ensure(ConfigMap, found, {
        metadata: { ...childOf(Widget, owner), name: owner.metadata.name + suffix },
        data,
      })
