import type { Read } from '@purekube/core'
import { forgetDependencies, type Dependency, type Reader } from '../cache/dependencies.js'
import type { Access, NamespaceFinder } from '../reconcile/access.js'
import { answerFromCluster } from '../reconcile/answer.js'
import { follow } from '../follow.js'
import { messageOf } from '../errors.js'
import { NOT_SYNCED } from '../reconcile/interruptions.js'

/** Keeps the watches of some `uses` on the namespaces that a finder finds. It runs before any key that it concerns. */
export class NamespaceTracker implements Reader {
  dependencies: Dependency[] = []
  /** Why the finder failed. The watches then stay where they are. */
  problem: string | undefined

  constructor(
    private readonly finder: NamespaceFinder,
    private readonly access: Access,
    private readonly listener: { moved(): void; health(problem: string | undefined): void },
  ) {}

  wake(): void {
    forgetDependencies(this)
    let problem: string | undefined
    try {
      const found = follow(this.finder(), (read) => this.answer(read)) as readonly string[]
      if (this.access.follow(this.finder, found)) this.listener.moved()
    } catch (thrown) {
      if (thrown !== NOT_SYNCED) problem = `cannot find the namespaces to watch: ${messageOf(thrown)}`
    }
    if (problem === this.problem) return
    this.problem = problem
    this.listener.health(problem)
  }

  private answer(read: Read): unknown {
    if ((read.type === 'get' || read.type === 'list') && !read.fresh)
      return answerFromCluster(read, this.access, this)
    throw new TypeError('namespaces can be found only by cached reads')
  }
}
