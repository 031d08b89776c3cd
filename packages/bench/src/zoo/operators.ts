// What the operators of many patterns have in common.
import { kind, shortenName, type Codec, type Kind, type KubeObject, type WithMetadata } from '@purekube/core'
import type { PodTemplateSpec } from '@purekube/core/kinds/core'
import { arbitraryObjects, type World } from '@purekube/testkit'
import * as fc from 'fast-check'

export const FINALIZER = 'zoo.example.com/clean-up'

/** An operator's own kind, in a namespace. */
export const ownKind = <F>(name: string, codec: Codec<F>): Kind<WithMetadata<F, 'Namespaced'>> =>
  kind({
    apiVersion: 'zoo.example.com/v1',
    kind: name,
    plural: `${name.toLowerCase()}s`,
    scope: 'Namespaced',
    codec,
    crd: {},
  })

/** A few new objects of each kind, as their codecs allow. */
export const worldOf = (...kinds: Kind[]): fc.Arbitrary<World> =>
  fc
    .tuple(...kinds.map((one) => arbitraryObjects(one, { fields: { status: fc.constant(undefined) } })))
    .map((lists) => ({ objects: lists.flat() }))

export type Labels = Readonly<Record<string, string>>

export const instanceLabels = ({ metadata }: KubeObject): Labels => ({ instance: shortenName(metadata.name) })

export const podsOf = (labels: Labels, image = 'server:1'): PodTemplateSpec => ({
  metadata: { labels },
  spec: { containers: [{ name: 'main', image }] },
})
