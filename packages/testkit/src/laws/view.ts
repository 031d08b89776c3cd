import type { Kind, KubeObject, Manifest, ObjectName } from '@purekube/core'
import type { Model } from '../scenario/model.js'
import type { ClusterState, StoredChange } from '../scenario/scenario.js'
import type { World } from '../scenario/world.js'

/** The cluster as a scenario's rules see it: without what was added to their world. It notes who reads the time. */
export class View implements ClusterState {
  hasShownTime = false
  private readonly shown: StoredChange[] = []
  private sifted = 0

  constructor(
    private readonly cluster: ClusterState,
    readonly world: World = cluster.world,
    private readonly hidden: ReadonlySet<string | undefined> = new Set(),
  ) {}

  get now(): number {
    this.hasShownTime = true
    return this.cluster.now
  }

  get history(): readonly StoredChange[] {
    const { history } = this.cluster
    if (this.hidden.size === 0) return history
    this.shown.push(...history.slice(this.sifted).filter((change) => this.showsChange(change)))
    this.sifted = history.length
    return this.shown
  }

  get<T extends KubeObject>(kind: Kind<T>, name: ObjectName): T | null {
    return this.cluster.get(kind, name)
  }

  list<T extends KubeObject>(kind: Kind<T>): T[] {
    return this.sift(this.cluster.list(kind))
  }

  manifests(kind?: Kind): Manifest[] {
    return this.sift(this.cluster.manifests(kind))
  }

  stateOf<State>(model: Model<State>): State {
    return this.cluster.stateOf(model)
  }

  showsChange({ before, after }: StoredChange): boolean {
    return !this.hidden.has((after ?? before)?.metadata.namespace)
  }

  showsKey(key: string): boolean {
    return !this.hidden.has(key.split('/')[0])
  }

  private sift<T extends { readonly metadata: ObjectName }>(objects: T[]): T[] {
    return this.hidden.size === 0
      ? objects
      : objects.filter(({ metadata }) => !this.hidden.has(metadata.namespace))
  }
}
