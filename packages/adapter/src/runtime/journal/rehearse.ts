import type { KubeObject, Read } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import { abandonPromises } from '@purekube/core/internal/model'
import { isSensitive } from '../../engine/loop.js'
import { newReconcile, type Reconcile } from '../../engine/ports/reports.js'
import type { ObjectRead } from '../../engine/reconcile/answer.js'
import { decide } from '../../engine/reconcile/decide.js'
import { masked, StandIns } from './masked.js'
import { describeRead, foundBy, presentDecoded } from './reads.js'

class Unanswered extends Error {}

const spell = (read: Read): string => JSON.stringify(describeRead(read))

/**
 * Decides again on the same answers, and watches their sensitive values.
 * If none is fetched, and the reads and the plan are the same, then nothing came from those values.
 */
export function decidesWithoutValues({ loop, key, reads, actions }: Reconcile, threw: boolean): boolean {
  const standIns = new StandIns()
  const again = newReconcile(loop, key)
  const answer = (wanted: Read): unknown => {
    const real = reads[again.reads.length]
    if (real === undefined || spell(real.read) !== spell(wanted)) throw new Unanswered()
    const { read } = real
    if (!('fresh' in read) || !isSensitive(loop, read.kind)) return real.answer
    const { objects } = foundBy(read, real.answer)
    const watched = objects.map((one) => standIns.for(read.kind, masked(read.kind, one), one))
    runIndex(read, watched)
    return presentDecoded(read, watched)
  }
  const endsAlike = (): boolean => {
    try {
      return JSON.stringify(decide(again, answer)) === JSON.stringify(actions)
    } catch (thrown) {
      abandonPromises(thrown)
      return actions === undefined && (thrown instanceof Unanswered ? !threw : threw)
    }
  }
  return endsAlike() && again.reads.length === reads.length && !standIns.needed
}

/** Which objects an index finds tells of the values that it fetches. */
function runIndex(read: ObjectRead, objects: readonly KubeObject[]): void {
  const indexes: Readonly<Record<string, (object: KubeObject) => unknown>> = read.kind.indexes
  const index = read.type === 'list' && read.index && member(indexes, read.index.name)
  if (index) for (const object of objects) index(object)
}
