import { applyMergePatch, type Action, type JsonObject, type Manifest, type Verb } from '@purekube/core'
import type { Write } from '@purekube/core/internal/model'
import { apply, applyStatus } from './apply.js'
import type { Description, WriteOf, WriteVerb } from './description.js'
import { deletionEcho, versionEcho } from './echo.js'
import { withGenerated } from './generated.js'
import { maskContent } from './mask.js'

const create: Description<WriteOf<'create'>> = {
  change: () => 'create',
  wording: 'create',
  content: ({ object }) => object,
  preview: () => undefined,
  redact: (write) => ({ ...write, object: maskContent(write.object) as Manifest }),
  verbs: () => ['create'],
  // The server itself refuses a name that is taken.
  guard: () => ({}),
  request: ({ object }, _guard, { clock }) => ({
    verb: 'create',
    body: withGenerated(object, undefined, clock),
  }),
  // Its namespace or CRD is missing, which no new look at the cache will mend.
  ifNotFound: () => 'failure',
  echo: versionEcho,
}

const mergePatch = <W extends WriteOf<'patch' | 'patchStatus'>>(subresource?: 'status'): Description<W> => ({
  change: () => 'patch',
  wording: subresource ? `patch the ${subresource} of` : 'patch',
  content: ({ patch }) => patch,
  preview: ({ patch }, observed) => applyMergePatch(observed, patch) as JsonObject,
  redact: (write) => ({ ...write, patch: maskContent(write.patch) }),
  verbs: ({ type }) => [type],
  guard: ({ guard }, earlier) => earlier ?? (guard.uid && guard.resourceVersion ? guard : undefined),
  request: ({ target: { name }, patch }, guard) => {
    const body = { ...patch, metadata: { ...(patch.metadata as JsonObject | undefined), ...guard } }
    return { verb: 'patch', patchType: 'application/merge-patch+json', name, subresource, body }
  },
  ifNotFound: () => 'conflict',
  echo: versionEcho,
})

const remove: Description<WriteOf<'delete'>> = {
  change: () => 'delete',
  wording: 'delete',
  content: () => undefined,
  preview: () => undefined,
  redact: (write) => write,
  verbs: () => ['delete'],
  guard({ guard }, earlier) {
    const { uid, resourceVersion } = earlier ?? guard
    if (!uid) return undefined
    return guard.resourceVersion === undefined ? { uid } : { uid, resourceVersion }
  },
  // The default is kubectl's. The server's own default leaves the Pods of a Job behind.
  request: ({ target: { name }, propagationPolicy = 'Background' }, preconditions) => ({
    verb: 'delete',
    name,
    preconditions,
    propagationPolicy,
  }),
  ifNotFound: () => 'success',
  echo: deletionEcho,
}

/** The compiler demands an entry for each write in core's `Action`. */
const WRITES: { readonly [Type in Write['type']]: Description<WriteOf<Type>> } = {
  create,
  patch: mergePatch(),
  patchStatus: mergePatch('status'),
  apply,
  applyStatus,
  delete: remove,
}

/** What a role must allow for each verb. A rule can be limited to names only where the request's path has one. */
export const RBAC: Readonly<Record<WriteVerb, { verb: string; subresource?: string; byName: boolean }>> = {
  create: { verb: 'create', byName: false },
  patch: { verb: 'patch', byName: true },
  patchStatus: { verb: 'patch', subresource: 'status', byName: true },
  delete: { verb: 'delete', byName: true },
}

export const isWrite = (action: Action): action is Write => Object.hasOwn(WRITES, action.type)

export const descriptionOf = (write: Write): Description => WRITES[write.type]

/** What a write changes in an existing object. It is empty for one that only tests its guard. */
export const patchOf = (action: Action): JsonObject | undefined =>
  isWrite(action) && descriptionOf(action).change(action) === 'patch'
    ? descriptionOf(action).content(action)
    : undefined

export const writesStatus = ({ verbs }: { readonly verbs: readonly Verb[] }): boolean =>
  verbs.some((verb) => verb !== 'event' && RBAC[verb].subresource === 'status')
