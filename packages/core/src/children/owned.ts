import { isTerminating } from '../kubernetes/finalizers.js'
import { controllerOf, controllerReference } from '../kubernetes/owners.js'
import { checkSubject, independently, remove, type NewMetadata, type Plan } from '../model/actions.js'
import type { Exactly } from '../model/exactly.js'
import { formatKey } from '../model/key.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { checkArgument, expects } from '../model/options.js'
import { list, type GetOptions, type Observation } from '../model/reads.js'
import { apply, type ApplyOptions } from './apply.js'

/** The index that every kind has. */
export const CONTROLLER_INDEX = '$controller'

/** The metadata of a child: its owner's name and namespace unless others are given, and the controller reference. */
export function childOf(kind: Kind, owner: KubeObject, metadata: Partial<NewMetadata> = {}): NewMetadata {
  checkSubject('childOf', kind, owner)
  checkArgument(`childOf ${kind.kind}`, 'the metadata', metadata, expects.object)
  const { name = owner.metadata.name, namespace = owner.metadata.namespace, ownerReferences = [] } = metadata
  return {
    ...metadata,
    name,
    namespace,
    ownerReferences: [controllerReference(kind, owner), ...ownerReferences],
  }
}

/** The objects of a kind whose controller is this very owner, found through an index. */
export function ownedBy<T extends KubeObject>(
  kind: Kind<T>,
  owner: KubeObject,
  options: GetOptions = {},
): Observation<readonly T[]> {
  checkSubject('ownedBy', kind, owner)
  const { namespace, uid } = owner.metadata
  return list(kind as Kind<T, string>, { ...options, namespace, index: [CONTROLLER_INDEX, uid] })
}

/**
 * Applies each desired child, and deletes the other `owned` ones. Give it the result of {@link ownedBy}.
 * An entry that is `false`, `null` or `undefined` is skipped, so an optional child is `condition && child`.
 */
export function applyAll<T extends KubeObject, const O, W = unknown>(
  kind: Kind<T, never, W>,
  owned: readonly NoInfer<T>[],
  desired: unknown extends W
    ? O &
        readonly (
          { readonly metadata: NewMetadata; readonly [field: string]: unknown } | false | null | undefined
        )[]
    : Exactly<O, readonly (NoInfer<W> | false | null | undefined)[]>,
  options?: ApplyOptions<NoInfer<W>>,
): Plan
export function applyAll(
  kind: Kind,
  owned: readonly KubeObject[],
  desired: readonly ({ metadata: NewMetadata } | false | null | undefined)[],
  options?: ApplyOptions,
): Plan {
  const where = `applyAll of ${kind?.kind}`
  checkArgument(where, 'the second argument', owned, expects.list)
  checkArgument(where, 'the third argument', desired, expects.list)
  const wanted = desired.flatMap((child) => child || [])
  for (const child of [...owned, ...wanted]) checkSubject('applyAll', kind, child)
  const owners = new Set([...owned, ...wanted].map(({ metadata }) => controllerOf(metadata)?.uid))
  if (owners.size > 1 || owners.has(undefined))
    throw new Misuse(
      `${where}: all must have the same controller: find them with ownedBy, and make them with childOf`,
    )
  const keyOf = ({ metadata }: { metadata: NewMetadata }): string =>
    kind.scope === 'Cluster' ? metadata.name : formatKey(metadata)
  const keys = new Set(wanted.map(keyOf))
  if (keys.size < wanted.length) throw new Misuse(`${where}: two of the desired children have the same name`)
  const existing = new Map(owned.map((child) => [keyOf(child), child]))
  const surplus = owned.filter((child) => !keys.has(keyOf(child)) && !isTerminating(child))
  // Nothing is deleted until its replacements stand. A child that has changed may have been given to another owner.
  return [
    ...independently(wanted.map((child) => apply(kind, existing.get(keyOf(child)) ?? null, child, options))),
    ...independently(surplus.map((child) => remove(kind, child, { ifUnchanged: true }))),
  ]
}
