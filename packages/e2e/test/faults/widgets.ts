import {
  controller,
  controllerReference,
  ensure,
  ensureStatus,
  get,
  kind,
  manages,
  optional,
} from '@purekube/core'
import { stringMap, struct, writesStatus } from '@purekube/core'
import * as t from 'io-ts'

const ConfigMap = kind({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  scope: 'Namespaced',
  codec: struct({ data: optional(stringMap) }),
})

/** Copies each Widget's colour to a ConfigMap that it owns, and then to its status. */
export function widgetsIn(group: string) {
  const Widget = kind({
    apiVersion: `${group}/v1`,
    kind: 'Widget',
    plural: 'widgets',
    scope: 'Namespaced',
    codec: struct({
      spec: struct({ colour: t.string }),
      status: optional(struct({ colour: optional(t.string) })),
    }),
  })
  return controller({
    name: 'widgets',
    for: Widget,
    uses: () => [writesStatus(Widget), manages(ConfigMap)],
    *observe(key) {
      return { widget: yield* get(Widget, key), child: yield* get(ConfigMap, key) }
    },
    reconcile({ widget, child }) {
      if (widget === null) return []
      const { namespace, name } = widget.metadata
      const metadata = { namespace, name, ownerReferences: [controllerReference(Widget, widget)] }
      return [
        ...ensure(ConfigMap, child, { metadata, data: widget.spec }),
        ...ensureStatus(Widget, widget, widget.spec),
      ]
    },
  })
}

export const GROUP = 'example.test'
export const widgets = widgetsIn(GROUP)
