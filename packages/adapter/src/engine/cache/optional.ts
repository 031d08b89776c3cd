import { hasCode, type ApiError } from '../ports/api-server.js'
import { Informer } from './informer.js'

/** The informer of a kind that the cluster may lack. It is then empty and synced, and goes on trying to list. */
export class OptionalInformer extends Informer {
  override health(error: ApiError | null): void {
    if (!hasCode(error, 404)) return super.health(error)
    super.health(null)
    if (this.synced && !this.served) return
    this.served = false
    super.beginList().commit()
  }

  override beginList(): ReturnType<Informer['beginList']> {
    const list = super.beginList()
    const commit = (): void => {
      this.served = true
      list.commit()
    }
    return { ...list, commit }
  }
}
