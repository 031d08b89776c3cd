import { controller, writes, type Controller } from '../../index.js'
import { Machine, NetworkInterface, Volume } from './kinds.js'
import { observe, type MachineAttachmentsObserved } from './observe.js'
import { reconcile } from './reconcile.js'

export { Machine, NetworkInterface, Volume, type Child } from './kinds.js'
export type { Children, MachineAttachmentsObserved } from './observe.js'

/**
 * Creates the ephemeral NetworkInterfaces and Volumes of each Machine, deletes those that it no longer names,
 * and reports in its status which are bound. It observes `null` for a Machine that is gone or terminating.
 */
export const machineAttachments: Controller<
  MachineAttachmentsObserved | null,
  Record<string, never>
> = controller({
  name: 'machine-attachments',
  for: Machine,
  uses: () => [
    writes(Machine, ['patchStatus', 'event']),
    writes(NetworkInterface, ['create', 'delete']),
    writes(Volume, ['create', 'delete']),
  ],
  observe,
  reconcile,
})
