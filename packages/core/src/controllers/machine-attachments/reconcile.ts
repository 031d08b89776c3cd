import * as E from 'fp-ts/lib/Either.js'
import { create, event, fail, independently, orElse, patchStatus, remove, text } from '../../index.js'
import type { Action, Plan, Text, Undecodable } from '../../index.js'
import { INTERFACES, VOLUMES, type Attachment } from './attachments.js'
import { entriesOf, surplusOf } from './entries.js'
import { judge, type Verdict } from './judge.js'
import { Machine, type Child } from './kinds.js'
import type { Children, MachineAttachmentsObserved } from './observe.js'
import { desiredStatus, statusDiffers, type StatusEntry } from './status.js'

/** What there is to do about one kind of child. */
interface Work {
  readonly status: readonly StatusEntry[] | null
  readonly statusDiffers: boolean
  readonly deletes: readonly Action[]
  readonly creates: readonly Plan[]
  readonly events: readonly Action[]
}

export function reconcile(observed: MachineAttachmentsObserved | null): Plan {
  if (observed === null) return []
  const interfaces = workOn(INTERFACES, observed)
  const volumes = workOn(VOLUMES, observed)
  const status = { networkInterfaces: interfaces.status, volumes: volumes.status }
  return [
    ...(interfaces.statusDiffers || volumes.statusDiffers
      ? [patchStatus(Machine, observed.machine, status)]
      : []),
    ...independently([
      ...interfaces.deletes,
      ...volumes.deletes,
      ...interfaces.creates,
      ...volumes.creates,
      ...interfaces.events,
      ...volumes.events,
    ]),
  ]
}

function workOn(attachment: Attachment, observed: MachineAttachmentsObserved): Work {
  const { kind, noun, reason } = attachment
  const { machine, now, [attachment.list]: children } = observed
  const verdicts = verdictsOn(attachment, machine, children)
  const status = desiredStatus(attachment, machine, verdicts, now)
  const warnings = verdicts.flatMap(({ warning }) => warning ?? [])
  const warn = (problems: Text): Action =>
    event(Machine, machine, {
      type: 'Warning',
      component: 'machines',
      reason,
      message: text`Failed binding ${noun}(s): [${problems}]`,
    })
  return {
    status: status.length > 0 ? status : null,
    statusDiffers: statusDiffers(attachment, machine, status),
    // The guard spares a child that someone has taken over since it was observed.
    deletes: surplusOf(attachment, machine, children.labelled).map((child) =>
      remove(kind, child, { ifUnchanged: true }),
    ),
    creates: verdicts
      .flatMap(({ missing }) => missing ?? [])
      .map((child) =>
        orElse(create(kind, child), (error) => [
          warn(text`${noun} ${child.metadata.name} cannot be created: ${error}`),
          fail(error),
        ]),
      ),
    events: warnings.length > 0 ? [warn(warnings.join(' '))] : [],
  }
}

function verdictsOn(attachment: Attachment, machine: Machine, { named, undecodable }: Children): Verdict[] {
  const found = new Map<string | undefined, E.Either<Undecodable, Child>>()
  for (const child of named) found.set(child.metadata.name, E.right(child))
  for (const problem of undecodable) found.set(problem.name, E.left(problem))
  return entriesOf(attachment, machine).map((entry) =>
    judge(attachment, machine, entry, found.get(entry.target) ?? null),
  )
}
