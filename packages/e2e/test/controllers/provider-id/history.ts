import { loadKubeConfig } from '@purekube/adapter'
import { connect } from '@purekube/adapter/internal/http'
import type { Kind, Manifest } from '@purekube/core'
import type { RealApiServer } from '@purekube/testkit'

type Event = { type: string; object: Manifest }

const idOf = ({ kind, metadata }: Manifest) => `${kind} ${metadata.name}`

const apply = (objects: Map<string, Manifest>, { type, object }: Event) =>
  type === 'DELETED' ? objects.delete(idOf(object)) : objects.set(idOf(object), object)

/** Watches some kinds in a namespace, and can give every state that they have been in together. */
export async function recordHistory(server: RealApiServer, namespace: string, kinds: readonly Kind[]) {
  const connection = connect(await loadKubeConfig({ file: server.kubeconfig }), { watchTimeoutSeconds: 600 })
  const initial = new Map<string, Manifest>()
  const latest = new Map<string, Manifest>()
  const events: Event[] = []
  const listeners = new Set<() => void>()
  const ended: unknown[] = []
  for (const { apiVersion, plural } of kinds) {
    const { body } = await server.request('GET', `/apis/${apiVersion}/namespaces/${namespace}/${plural}`)
    for (const object of body.items as Manifest[])
      for (const map of [initial, latest]) map.set(idOf(object), object)
    connection.watch({ apiVersion, plural, namespace }, (body as Manifest).metadata.resourceVersion!, {
      end: (error) => void ended.push(error),
      event(event) {
        if (event.type === 'BOOKMARK') return
        events.push(event)
        apply(latest, event)
        for (const listener of listeners) listener()
      },
    })
  }

  function states(): Manifest[][] {
    if (ended.length > 0) throw new Error(`a watch ended, so the history has a gap: ${JSON.stringify(ended)}`)
    const objects = new Map(initial)
    // All kinds are in one etcd, so their versions order them.
    events.sort(
      (a, b) => Number(a.object.metadata.resourceVersion) - Number(b.object.metadata.resourceVersion),
    )
    return [[...initial.values()], ...events.map((event) => (apply(objects, event), [...objects.values()]))]
  }

  /** Resolves in the very turn in which an event makes the condition true. */
  const until = (condition: () => boolean) =>
    new Promise<void>((resolve) => {
      const listener = () => void (condition() && (listeners.delete(listener), resolve()))
      listeners.add(listener)
      listener()
    })

  return { events, states, until, latest: () => [...latest.values()], close: () => connection.close() }
}
