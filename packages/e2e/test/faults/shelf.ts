import { expect } from '@jest/globals'
import { eventually, type RealApiServer } from '@purekube/testkit'
import { GROUP } from './widgets.js'

export const NAMES = ['a', 'b', 'c', 'd', 'e']

/** A few Widgets in a namespace of their own. */
export function shelf(server: RealApiServer, namespace: string, group = GROUP) {
  const widget = (name: string) => ({
    apiVersion: `${group}/v1`,
    kind: 'Widget',
    metadata: { namespace, name },
  })
  const child = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace, name } })
  return {
    namespace,
    widget,
    child,
    fill: (colour = 'red') => server.load(NAMES.map((name) => ({ ...widget(name), spec: { colour } }))),
    paint: (colour: string) =>
      Promise.all(NAMES.map((name) => server.patch(widget(name), { spec: { colour } }))),
    converges: (colour: string) =>
      eventually(
        async () => {
          for (const name of NAMES) {
            const stored = await server.get(widget(name))
            expect(stored?.status).toEqual({ colour })
            const metadata = { ownerReferences: [{ uid: stored?.metadata.uid }] }
            expect(await server.get(child(name))).toMatchObject({ metadata, data: { colour } })
          }
        },
        { timeoutSeconds: 80 },
      ),
  }
}
