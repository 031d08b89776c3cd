import type { Guard, JsonObject, Manifest } from '@purekube/core'
import { DIGEST_PREFIX, withFieldsOf, type FieldMask } from '@purekube/core/internal/children'
import * as E from 'fp-ts/lib/Either.js'
import { fieldManagerOf } from '../cache/applied.js'
import type { ApiError, WriteRequest } from '../ports/api-server.js'
import type { Description, WriteContext, WriteOf } from './description.js'
import { versionEcho } from './echo.js'
import { hasGenerated, withGenerated } from './generated.js'
import { maskContent } from './mask.js'
import { takenOver } from './take-over.js'

type Apply = WriteOf<'apply' | 'applyStatus'>

/** No stored object has this version. An apply that names it creates the object, and conflicts if there is one. */
const ONLY_IF_ABSENT = '1'

const CHANGED: ApiError = {
  type: 'status',
  code: 409,
  reason: 'Conflict',
  message: 'the object has been modified',
}

const creates = ({ guard }: Apply): boolean => guard.uid === undefined

// Without the uid a deleted object would come back, and without the version a status would land on a namesake.
const observedGuard = ({ guard }: Apply, earlier: Guard | undefined): Guard | undefined =>
  earlier ?? (guard.uid && guard.resourceVersion ? guard : undefined)

export const apply: Description<WriteOf<'apply'>> = {
  change: (write) => (creates(write) ? 'create' : 'patch'),
  wording: 'apply',
  content: ({ object }) => object,
  // Which old fields go, and how lists merge, only the server knows.
  preview: () => undefined,
  redact: (write) => ({ ...write, object: maskContent(write.object) as Manifest }),
  verbs: (write) => (creates(write) ? ['create', 'patch'] : ['patch']),
  guard: (write, earlier) => (creates(write) ? (earlier ?? {}) : observedGuard(write, earlier)),
  request(write, guard, context) {
    const { object, createOnly, digest } = write
    return applyRequest(write, guard, context, createOnly !== undefined || hasGenerated(object), (live) => {
      const kept = createOnly ? (withFieldsOf(object, createOnly as FieldMask, live) as Manifest) : object
      const { metadata, ...content } = withGenerated(kept, live, context.clock)
      const annotations = { ...metadata.annotations, [DIGEST_PREFIX + context.applier]: digest }
      return { ...content, metadata: { ...metadata, annotations } } as Manifest
    })
  },
  ifNotFound: (write) => (creates(write) ? 'failure' : 'conflict'),
  echo: versionEcho,
}

export const applyStatus: Description<WriteOf<'applyStatus'>> = {
  change: () => 'patch',
  wording: 'apply the status of',
  content: ({ status }) => ({ status }),
  preview: () => undefined,
  redact: (write) => ({ ...write, status: maskContent({ status: write.status }).status as JsonObject }),
  verbs: () => ['patchStatus'],
  guard: observedGuard,
  request(write, guard, context) {
    const { apiVersion, kind, namespace, name } = write.target
    const status = Object.keys(write.status).length > 0 ? write.status : undefined
    return applyRequest(write, guard, context, false, () => ({
      apiVersion,
      kind,
      metadata: { namespace, name },
      status,
    }))
  },
  ifNotFound: () => 'conflict',
  echo: versionEcho,
}

/** Reads the live object first if the body needs it or this is a first apply, which takes its old fields over. */
async function applyRequest(
  { type, target: { name }, takeOverFrom }: Apply,
  { uid, resourceVersion = ONLY_IF_ABSENT }: Guard,
  { applier, allows, send }: WriteContext,
  needsLive: boolean,
  bodyFor: (live: Manifest | undefined) => Manifest,
): Promise<E.Either<ApiError, WriteRequest>> {
  // Managers cannot be changed through the status subresource.
  const named = takeOverFrom && allows('patch') ? takeOverFrom : undefined
  const reply = uid && (needsLive || named) ? await send({ verb: 'get', name }) : E.right(undefined)
  if (E.isLeft(reply)) return reply
  const live = reply.right as Manifest | undefined
  if (live && (live.metadata.uid !== uid || live.metadata.resourceVersion !== resourceVersion))
    return E.left(CHANGED)
  const intent = bodyFor(live)
  const fieldManager = fieldManagerOf(applier)
  const subresource = type === 'applyStatus' ? 'status' : undefined
  const managedFields =
    live && named && takenOver(live, { manager: fieldManager, subresource, intent, named })
  if (managedFields) {
    const body = { metadata: { uid, resourceVersion, managedFields } }
    const moved = await send({ verb: 'patch', patchType: 'application/merge-patch+json', name, body })
    if (E.isLeft(moved)) return moved
    resourceVersion = (moved.right as Manifest).metadata.resourceVersion ?? resourceVersion
  }
  const body = { ...intent, metadata: { ...intent.metadata, uid, resourceVersion } }
  return E.right({
    verb: 'patch',
    patchType: 'application/apply-patch+yaml',
    name,
    subresource,
    fieldManager,
    force: true,
    body,
  })
}
