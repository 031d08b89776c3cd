import { handle } from '@purekube/adapter'
import { call, controller, ensure, get, kind, manages, optional, reads, remove } from '@purekube/core'
import { stringMap, struct, system, talksTo } from '@purekube/core'
import * as t from 'io-ts'
import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const ConfigMap = kind({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  scope: 'Namespaced',
  codec: struct({ data: optional(stringMap) }),
})

const Widget = kind({
  apiVersion: 'example.test/v1',
  kind: 'Widget',
  plural: 'widgets',
  scope: 'Namespaced',
  codec: struct({ spec: struct({ colour: t.string }) }),
})

const Gate = system({ name: 'gate', commands: { pass: { input: t.string } } })

/** A plan takes a moment, and stands still for as long as a file of this name exists. */
export const handlers = [
  handle(Gate, {
    async pass(file) {
      do await sleep(50)
      while (existsSync(file))
    },
  }),
]

/** Keeps two ConfigMaps for each Widget. No guard ties them to it, and it deletes them when it finds no Widget. */
export const sharded = controller({
  name: 'sharded',
  for: Widget,
  uses: () => [reads(Widget), manages(ConfigMap), talksTo(Gate)],
  *observe(key) {
    const first = { ...key, name: `${key.name}-first` }
    const last = { ...key, name: `${key.name}-last` }
    return {
      widget: yield* get(Widget, key),
      first: { metadata: first, found: yield* get(ConfigMap, first) },
      last: { metadata: last, found: yield* get(ConfigMap, last) },
    }
  },
  reconcile({ widget, first, last }) {
    if (widget === null)
      return [first, last].flatMap(({ found }) => (found ? [remove(ConfigMap, found)] : []))
    const data = { colour: widget.spec.colour, shard: widget.metadata.labels?.shard ?? '' }
    const keep = ({ metadata, found }: typeof first) => ensure(ConfigMap, found, { metadata, data })
    if (keep(last).length === 0) return keep(first)
    return [...keep(first), call(Gate, 'pass', `${widget.metadata.name}-${data.shard}.gate`), ...keep(last)]
  },
})
