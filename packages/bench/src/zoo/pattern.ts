import { controllerReference, integer, kind, optional, stringMap, struct } from '@purekube/core'
import type { Controller, Manifest, NewMetadata, ObjectOf } from '@purekube/core'
import type { Scenario, World } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'

/** A kind of bug that public operators have had, as a small controller with it and a twin without. */
export interface Pattern {
  readonly name: string
  /** A public report of it. */
  readonly source?: string
  readonly controller: (mended: boolean) => Controller
  /** What the controller lives among. Every pattern meets the default faults and laws. */
  readonly scenario: Pick<Scenario, 'world' | 'models' | 'neighbours' | 'editable'>
  /** What its author would demand without knowing of the bug. The zoo also tries without them. */
  readonly rules: Pick<Scenario, 'invariants' | 'plans' | 'atRest'>
}

export const App = kind({
  apiVersion: 'zoo.example.com/v1',
  kind: 'App',
  plural: 'apps',
  scope: 'Namespaced',
  codec: struct({ spec: struct({ size: integer }), status: optional(struct({ phase: optional(t.string) })) }),
})
export type App = ObjectOf<typeof App>

/** Stands for whatever an operator makes: a Pod, a volume, a config file. */
export const Part = kind({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  scope: 'Namespaced',
  codec: struct({ data: optional(stringMap) }),
})
export type Part = ObjectOf<typeof Part>

export const app = (size: number, metadata: object = {}): Manifest => ({
  apiVersion: App.apiVersion,
  kind: App.kind,
  metadata: { name: 'app', namespace: 'default', ...metadata },
  spec: { size },
})

export const part = (name: string, data: Record<string, string> = {}): Manifest => ({
  apiVersion: Part.apiVersion,
  kind: Part.kind,
  metadata: { name, namespace: 'default' },
  data,
})

export const sizes = fc.integer({ min: 1, max: 3 })

export const oneApp: fc.Arbitrary<World> = sizes.map((size) => ({ objects: [app(size)] }))

export const ownedBy = (owner: App, name: string): NewMetadata => ({
  name,
  namespace: owner.metadata.namespace,
  ownerReferences: [controllerReference(App, owner)],
})

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i)
