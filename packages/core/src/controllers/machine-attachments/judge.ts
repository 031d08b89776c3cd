import type { Either } from 'fp-ts/lib/Either.js'
import { controllerReference, isControlledBy, type NewMetadata, type Undecodable } from '../../index.js'
import type { Attachment } from './attachments.js'
import type { Entry } from './entries.js'
import { Machine, SOURCE_LABEL, type Child, type Template } from './kinds.js'

/** What follows from one spec entry and its child. */
export interface Verdict {
  readonly entry: Entry
  /** Absent when the child does not decode. The status entry then stays as it is. */
  readonly phase?: 'Pending' | 'Bound'
  /** The child, if it is bound. */
  readonly bound?: Child
  /** The child to create. */
  readonly missing?: { readonly metadata: NewMetadata; readonly spec: object }
  readonly warning?: string
}

export function judge(
  attachment: Attachment,
  machine: Machine,
  entry: Entry,
  found: Either<Undecodable, Child> | null,
): Verdict {
  const pending = (problem: string): Verdict => ({
    entry,
    phase: 'Pending',
    warning: `${attachment.noun} ${problem}`,
  })
  if (entry.repeat || entry.type === 'invalid') return pending(`entry ${entry.name} is invalid`)
  if (entry.type === 'emptyDisk') return { entry, phase: 'Bound' }
  if (found === null) {
    if (entry.type === 'reference') return pending(`${entry.target} not found`)
    return { entry, phase: 'Pending', missing: childFrom(attachment, machine, entry.target, entry.template) }
  }
  if (found._tag === 'Left') return { entry, warning: found.left.message }
  const child = found.right
  if (entry.type === 'ephemeral' && !isControlledBy(child, machine))
    return pending(`${entry.target} cannot be managed`)
  const claim = child.spec?.[attachment.claim]
  const claimed = claim?.name === machine.metadata.name && claim.uid === machine.metadata.uid
  return claimed ? { entry, phase: 'Bound', bound: child } : { entry, phase: 'Pending' }
}

function childFrom(
  attachment: Attachment,
  machine: Machine,
  target: string,
  { metadata: { labels, annotations } = {}, spec }: Template,
): Verdict['missing'] {
  const { namespace, name, uid } = machine.metadata
  return {
    metadata: {
      namespace,
      name: target,
      labels: { ...labels, [SOURCE_LABEL]: uid },
      ...(annotations && { annotations }),
      ownerReferences: [controllerReference(Machine, machine)],
    },
    spec: { ...spec, [attachment.claim]: { name, uid } },
  }
}
