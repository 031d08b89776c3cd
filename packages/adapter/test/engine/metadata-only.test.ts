import { expect, test } from '@jest/globals'
import { jsonObject, kind, manages, preserve, reads, stringMap, struct, type Codec } from '@purekube/core'
import * as t from 'io-ts'
import { needsOnlyMetadata } from '../../src/engine/cache/metadata-only.js'
import type { KindUse } from '../../src/engine/loop.js'

const annotated = struct({ metadata: struct({ annotations: stringMap }) })
const of = (apiVersion: string, codec?: Codec) =>
  kind({ apiVersion, kind: 'Thing', plural: 'things', scope: 'Namespaced', codec })

test.each([
  ['no codec', reads(of('example.com/v1')), true],
  ['annotations', reads(of('example.com/v1', annotated)), true],
  ['a built-in kind that may be applied', manages(of('v1')), true],
  ['a custom resource that may be applied', manages(of('example.com/v1')), false],
  ['a field', reads(of('v1', struct({ type: t.string }))), false],
  ['a preserving codec', reads(of('v1', preserve(annotated))), false],
  ['any object', reads(of('v1', jsonObject)), false],
  ['an opaque codec', reads(of('v1', t.unknown)), false],
])('whether metadata is enough for %s', (_, use, enough) => {
  expect(needsOnlyMetadata(use as KindUse)).toBe(enough)
})
