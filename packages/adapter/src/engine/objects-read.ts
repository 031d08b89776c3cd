import type { Kind, KubeObject, Undecodable } from '@purekube/core'
import type { Either } from 'fp-ts/lib/Either.js'
import type { Reconcile } from './ports/reports.js'

/** Every decoded object that some reads gave. */
export function* objectsRead(reads: Reconcile['reads']): Generator<{ kind: Kind; object: KubeObject }> {
  for (const { read, answer } of reads) {
    if ((read.type !== 'get' && read.type !== 'list') || answer === null) continue
    for (const found of read.type === 'get' ? [answer] : (answer as unknown[])) {
      const either = read.lenient ? (found as Either<Undecodable, KubeObject>) : undefined
      if (either?._tag !== 'Left') yield { kind: read.kind, object: either?.right ?? (found as KubeObject) }
    }
  }
}
