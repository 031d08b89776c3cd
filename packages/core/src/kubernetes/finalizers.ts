import { checkSubject, patch, type Plan } from '../model/actions.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { checkArgument, expects } from '../model/options.js'

/** Whether an object has been deleted, and lingers until its finalizers are gone. */
export const isTerminating = (object: KubeObject): boolean => object.metadata.deletionTimestamp !== undefined

/** Whether an object has this finalizer. */
export const hasFinalizer = (object: KubeObject, finalizer: string): boolean => {
  checkArgument('hasFinalizer, addFinalizer or removeFinalizer', 'the finalizer', finalizer, expects.string)
  return object.metadata.finalizers?.includes(finalizer) ?? false
}

/** Appends a finalizer. The plan is empty if it is there, or if the object is terminating and can take none. */
export function addFinalizer(kind: Kind, object: KubeObject, finalizer: string): Plan {
  checkSubject('addFinalizer', kind, object)
  if (hasFinalizer(object, finalizer) || isTerminating(object)) return []
  return [
    patch(kind, object, { metadata: { finalizers: [...(object.metadata.finalizers ?? []), finalizer] } }),
  ]
}

/** Removes a finalizer and keeps the others. The plan is empty if it is not there. */
export function removeFinalizer(kind: Kind, object: KubeObject, finalizer: string): Plan {
  checkSubject('removeFinalizer', kind, object)
  if (!hasFinalizer(object, finalizer)) return []
  const others = object.metadata.finalizers?.filter((one) => one !== finalizer) ?? []
  return [patch(kind, object, { metadata: { finalizers: others.length > 0 ? others : null } })]
}
