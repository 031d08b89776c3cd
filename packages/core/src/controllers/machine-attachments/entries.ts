import { isControlledBy, isTerminating } from '../../index.js'
import type { Attachment, Declared } from './attachments.js'
import { SOURCE_LABEL, type Child, type Machine, type Template } from './kinds.js'

/** What a spec entry asks for. Its target is the name of the child that it stands for. */
type Source =
  | { readonly type: 'reference'; readonly target: string }
  | { readonly type: 'ephemeral'; readonly target: string; readonly template: Template }
  | { readonly type: 'emptyDisk'; readonly target?: undefined }
  | { readonly type: 'invalid'; readonly target: string }

export type Entry = Source & {
  readonly name: string
  /** An earlier entry has the same name. */
  readonly repeat: boolean
}

export type ChildEntry = Extract<Entry, { type: 'reference' | 'ephemeral' }>

function sourceOf({ ref, template, emptyDisk }: Declared, derivedName: string): Source {
  if (ref?.name) return { type: 'reference', target: ref.name }
  if (ref) return { type: 'invalid', target: derivedName }
  if (template) return { type: 'ephemeral', target: derivedName, template }
  return emptyDisk ? { type: 'emptyDisk' } : { type: 'invalid', target: derivedName }
}

export function entriesOf(attachment: Attachment, machine: Machine): Entry[] {
  const seen = new Set<string>()
  return attachment.declaredBy(machine).map((declared) => {
    const { name = '' } = declared
    const repeat = seen.has(name)
    seen.add(name)
    return { name, repeat, ...sourceOf(declared, `${machine.metadata.name}-${name}`) }
  })
}

export const dependsOnChild = (entry: Entry): entry is ChildEntry =>
  !entry.repeat && (entry.type === 'reference' || entry.type === 'ephemeral')

/** The children that were made for a Machine and that no entry names any more, not even an invalid one. */
export function surplusOf(attachment: Attachment, machine: Machine, children: readonly Child[]): Child[] {
  const targets = new Set(entriesOf(attachment, machine).map((entry) => entry.target))
  return children.filter(
    (child) =>
      child.metadata.labels?.[SOURCE_LABEL] === machine.metadata.uid &&
      isControlledBy(child, machine) &&
      !isTerminating(child) &&
      !targets.has(child.metadata.name),
  )
}
