import type { Action, Guard, JsonObject, Manifest, ManifestMetadata, Verb } from '@purekube/core'
import type { Write } from '@purekube/core/internal/model'
import type { WriteRequest } from '../ports/api-server.js'
import { deletionEcho, versionEcho, type EchoTest } from './echo.js'
import { maskContent } from './mask.js'

/** All that purekube knows about one kind of write. */
export interface Description<W extends Write = Write> {
  /** What it does to its object. Plans and logs show it by this, and later writes may follow a `create`. */
  readonly change: 'create' | 'patch' | 'delete'
  /** The words before the object's name, in a plan. */
  readonly wording: string
  /** What it sets, to be shown. */
  content(write: W): JsonObject | undefined
  /** The same write, with that content withheld. */
  redact(write: W): W
  /** What a role must allow. A rule can be limited to names only where the request's path has one. */
  readonly rbac: { readonly verb: string; readonly subresource?: string; readonly byName: boolean }
  /** `earlier` is what a previous write of the plan stored. A write that has no guard is never sent. */
  guard(write: W, earlier: Guard | undefined): Guard | undefined
  request(write: W, guard: Guard): WriteRequest
  /** What it means that the object is not there. A 409 is always a conflict, and any other refusal a failure. */
  readonly ifNotFound: 'success' | 'conflict' | 'failure'
  /** How to tell that the cache has seen it, given the reply's metadata. `undefined` if it changed nothing. */
  echo(guard: Guard, stored: ManifestMetadata | undefined): EchoTest | undefined
}

type WriteOf<Type> = Extract<Write, { type: Type }>

const create: Description<WriteOf<'create'>> = {
  change: 'create',
  wording: 'create',
  content: ({ object }) => object,
  redact: (write) => ({ ...write, object: maskContent(write.object) as Manifest }),
  rbac: { verb: 'create', byName: false },
  // The server itself refuses a name that is taken.
  guard: () => ({}),
  request: ({ object }) => ({ verb: 'create', body: object }),
  // Its namespace or CRD is missing, which no new look at the cache will mend.
  ifNotFound: 'failure',
  echo: versionEcho,
}

const mergePatch = <W extends WriteOf<'patch' | 'patchStatus'>>(subresource?: 'status'): Description<W> => ({
  change: 'patch',
  wording: subresource ? `patch the ${subresource} of` : 'patch',
  content: ({ patch }) => patch,
  redact: (write) => ({ ...write, patch: maskContent(write.patch) }),
  rbac: { verb: 'patch', subresource, byName: true },
  guard: ({ guard }, earlier) => earlier ?? (guard.uid && guard.resourceVersion ? guard : undefined),
  request: ({ target: { name }, patch }, guard) => {
    const body = { ...patch, metadata: { ...(patch.metadata as JsonObject | undefined), ...guard } }
    return { verb: 'patch', patchType: 'application/merge-patch+json', name, subresource, body }
  },
  ifNotFound: 'conflict',
  echo: versionEcho,
})

const remove: Description<WriteOf<'delete'>> = {
  change: 'delete',
  wording: 'delete',
  content: () => undefined,
  redact: (write) => write,
  rbac: { verb: 'delete', byName: true },
  guard({ guard }, earlier) {
    const { uid, resourceVersion } = earlier ?? guard
    if (!uid) return undefined
    return guard.resourceVersion === undefined ? { uid } : { uid, resourceVersion }
  },
  // As kubectl does. The server's own default leaves the Pods of a Job behind.
  request: ({ target: { name } }, preconditions) => ({
    verb: 'delete',
    name,
    preconditions,
    propagationPolicy: 'Background',
  }),
  ifNotFound: 'success',
  echo: deletionEcho,
}

/** The compiler demands an entry for each write in core's `Action`. */
export const WRITES: { readonly [Type in Write['type']]: Description<WriteOf<Type>> } = {
  create,
  patch: mergePatch(),
  patchStatus: mergePatch('status'),
  delete: remove,
}

export const isWrite = (action: Action): action is Write => Object.hasOwn(WRITES, action.type)

export const descriptionOf = (write: Write): Description => WRITES[write.type]

/** What a write changes in an existing object. It is empty for one that only tests its guard. */
export const patchOf = (action: Action): JsonObject | undefined =>
  isWrite(action) && descriptionOf(action).change === 'patch'
    ? descriptionOf(action).content(action)
    : undefined

export const writesStatus = ({ verbs }: { readonly verbs: readonly Verb[] }): boolean =>
  verbs.some((verb) => verb !== 'event' && WRITES[verb].rbac.subresource === 'status')
