import type { Read } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { Misuse } from '@purekube/core/internal/model'
import { forgetDependencies, type Dependency, type Reader } from '../cache/dependencies.js'
import type { Access, NamespaceFinder } from '../reconcile/access.js'
import { answerFromCluster, answerServed } from '../reconcile/answer.js'
import { entriesFor } from '../reconcile/check-selection.js'
import { follow } from '../follow.js'
import type { Reconcile } from '../ports/reports.js'
import { verdictOn } from '../reconcile/verdict.js'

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
    const { loop } = this.access
    const reads: Reconcile['reads'] = []
    try {
      const found: unknown = follow(this.finder(), (read) => {
        reads.push({ read, answer: undefined })
        return this.answer(read)
      })
      if (!isNamespaceList(found)) throw new Misuse('the generator must return a list of namespaces')
      if (this.access.follow(this.finder, found)) this.listener.moved()
    } catch (thrown) {
      const { outcome } = verdictOn(thrown, { loop, reads })
      if (outcome.type === 'failure') problem = `cannot find the namespaces to watch: ${outcome.message}`
    }
    if (problem === this.problem) return
    this.problem = problem
    this.listener.health(problem)
  }

  private answer(read: Read): unknown {
    if ((read.type === 'get' || read.type === 'list') && !read.fresh)
      return answerFromCluster(read, this.access, this)
    if (read.type === 'served' && entriesFor(this.access.loop, read.kind)[0]?.watch !== false)
      return answerServed(read, this.access, this)
    throw new Misuse('namespaces can be found only by cached reads')
  }
}

// An absent name is passed over.
const isNamespaceList = (value: unknown): value is readonly string[] =>
  isList(value) && value.every((item) => !item || typeof item === 'string')
