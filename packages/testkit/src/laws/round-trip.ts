import { messageOf } from '@purekube/adapter/internal/text'
import { jsonEqual, type Conversion, type Json, type Kind, type Manifest } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { formatPath } from '@purekube/core/internal/shapes'
import { REMAINDER_ANNOTATION, versionsOf } from '@purekube/core/internal/webhooks'
import * as fc from 'fast-check'
import { arbitraryOf } from '../arbitraries/from-codec.js'
import { ConvertingStore } from '../embedded/converting-store.js'
import { crdOf } from '../embedded/custom/own-kinds.js'
import { received, withMembers } from '../embedded/json.js'
import { Registry } from '../embedded/registry.js'
import { brief } from '../report/describe.js'

export interface Trip {
  readonly conversion: Conversion
  readonly object: Manifest
  readonly via: Kind
}

/** An object in one version, and another version to send it through. One of the two is the hub. */
export const trips = (conversions: readonly Conversion[]): fc.Arbitrary<Trip> =>
  fc.oneof(
    ...conversions.flatMap((conversion) =>
      conversion.versions.flatMap(({ kind }) => [
        arbitraryOf(kind).map((object) => ({ conversion, object, via: conversion.hub })),
        arbitraryOf(conversion.hub).map((object) => ({ conversion, object, via: kind })),
      ]),
    ),
  )

/**
 * What an object loses on a trip, with each version's pruning and defaults. What only the hub can hold may travel in
 * the annotation. What another version holds must reach the hub's fields, where controllers see it.
 */
export function lossOn({ conversion, object, via }: Trip): string | undefined {
  const registry = new Registry()
  for (const kind of versionsOf(conversion)) if (kind.crd) registry.learnFrom(crdOf(kind))
  const store = new ConvertingStore(() => 0, '', registry, [conversion])
  const home = { apiVersion: object.apiVersion, plural: via.plural }
  const given = received(object)
  const sent = (registry.ofCollection(home)?.strategy.normalize?.(given) ?? given) as Manifest
  try {
    const there = store.convert(sent, via)
    const back = store.convert(via === conversion.hub ? withoutRemainder(there) : there, home)
    const [loss] = differences({ ...sent, metadata: null }, { ...back, metadata: null }, [])
    const { metadata: _metadata, apiVersion: _version, kind: _kind, ...content } = there
    const route = `${sent.kind} of ${sent.apiVersion} does not survive the trip through ${via.apiVersion}`
    return loss && `${route}: ${loss}. There it is ${brief(content, 400)}`
  } catch (error) {
    return messageOf(error)
  }
}

const withoutRemainder = ({ metadata, ...rest }: Manifest): Manifest => ({
  ...rest,
  metadata: {
    ...metadata,
    annotations: withMembers(metadata.annotations ?? {}, { [REMAINDER_ANNOTATION]: undefined }),
  },
})

function differences(sent: unknown, back: unknown, path: readonly (string | number)[]): string[] {
  if (jsonEqual(sent, back)) return []
  if (isRecord(sent) && isRecord(back))
    return Object.keys({ ...sent, ...back }).flatMap((name) =>
      differences(member(sent, name), member(back, name), [...path, name]),
    )
  if (isList(sent) && isList(back) && sent.length === back.length)
    return sent.flatMap((item, at) => differences(item, back[at], [...path, at]))
  const show = (value: unknown): string => (value === undefined ? 'absent' : brief(value as Json, 100))
  return [`${formatPath(path)} was ${show(sent)}, and comes back ${show(back)}`]
}
