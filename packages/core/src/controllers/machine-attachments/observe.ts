import type { Either } from 'fp-ts/lib/Either.js'
import { rights, separate } from 'fp-ts/lib/ReadonlyArray.js'
import { get, isTerminating, now, tryGet, tryList } from '../../index.js'
import type { Key, Observation, Undecodable } from '../../index.js'
import { INTERFACES, VOLUMES, type Attachment } from './attachments.js'
import { dependsOnChild, entriesOf, surplusOf } from './entries.js'
import { judge } from './judge.js'
import { Machine, SOURCE_LABEL, type Child } from './kinds.js'
import { statusByName } from './status.js'

/** The children of one kind that matter to a Machine. */
export interface Children {
  /** Those that carry the Machine's uid in their label, by name. Only these can be deleted. */
  readonly labelled: readonly Child[]
  /** Those that its spec names and that exist. */
  readonly named: readonly Child[]
  /** Those that its spec names, and that exist but do not decode. */
  readonly undecodable: readonly Undecodable[]
}

/** What one reconcile observes of a Machine that is not being deleted. */
export interface MachineAttachmentsObserved {
  /** From the API server itself if there is something to delete, and otherwise from the cache. */
  readonly machine: Machine
  /** Its NetworkInterfaces. */
  readonly networkInterfaces: Children
  /** Its Volumes. */
  readonly volumes: Children
  /** Milliseconds since the epoch. */
  readonly now: number
}

export function* observe(key: Key): Observation<MachineAttachmentsObserved | null> {
  const cached = yield* get(Machine, key)
  if (cached === null || isTerminating(cached)) return null
  const interfaces = yield* labelledChildren(INTERFACES, cached)
  const volumes = yield* labelledChildren(VOLUMES, cached)
  const surplus = [...surplusOf(INTERFACES, cached, interfaces), ...surplusOf(VOLUMES, cached, volumes)]
  // A cached Machine may not yet name its newest children, so a fresh read comes before any deletion.
  const machine = surplus.length > 0 ? yield* get(Machine, key, { fresh: true }) : cached
  if (machine?.metadata.uid !== cached.metadata.uid || isTerminating(machine)) return null
  return {
    machine,
    networkInterfaces: { labelled: interfaces, ...(yield* namedChildren(INTERFACES, machine)) },
    volumes: { labelled: volumes, ...(yield* namedChildren(VOLUMES, machine)) },
    now: yield* now(),
  }
}

function* labelledChildren({ kind }: Attachment, { metadata }: Machine): Observation<readonly Child[]> {
  const selector = { matchLabels: { [SOURCE_LABEL]: metadata.uid } }
  return rights(yield* tryList(kind, { namespace: metadata.namespace, selector }))
}

function* namedChildren(attachment: Attachment, machine: Machine): Observation<Omit<Children, 'labelled'>> {
  const status = statusByName(attachment, machine)
  // One answer for each child, though several entries may name it.
  const answers = new Map<string, Either<Undecodable, Child> | null>()
  const entries = entriesOf(attachment, machine).filter(dependsOnChild)
  const { namespace } = machine.metadata
  for (const { target: name } of entries)
    answers.set(name, yield* tryGet(attachment.kind, { namespace, name }))
  for (const entry of entries) {
    const name = entry.target
    const { phase } = judge(attachment, machine, entry, answers.get(name) ?? null)
    // The node daemon unplugs whatever stops being Bound, so a fresh read must confirm that.
    if (phase === 'Pending' && status.get(entry.name)?.phase === 'Bound')
      answers.set(name, yield* tryGet(attachment.kind, { namespace, name }, { fresh: true }))
  }
  const { left, right } = separate([...answers.values()].filter((answer) => answer !== null))
  return { named: right, undecodable: left }
}
