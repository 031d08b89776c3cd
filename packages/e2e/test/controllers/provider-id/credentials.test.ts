import { expect, test } from '@jest/globals'
import { toEntry } from '@purekube/adapter/internal/decide'
import { decode, type Manifest } from '@purekube/core'
import { Inventory } from '@purekube/core/provider-id'
import { bindOnce, edit, hosts, PASSWORD, withCredentials, world } from './support.js'

const objects = edit(withCredentials(world('h1:-', 'a')), {
  Inventory: { metadata: { uid: 'U', resourceVersion: '1' } },
})
const inventory = objects[0] as Manifest

test('decoding an Inventory touches neither its spec nor its annotations', () => {
  const trap = { enumerable: true, get: () => expect('to be read').toBe('never') }
  const metadata = Object.defineProperty({ ...inventory.metadata }, 'annotations', trap)
  expect(decode(Inventory.codec, Object.defineProperty({ ...inventory, metadata }, 'spec', trap))._tag).toBe(
    'Right',
  )
})

test('the cache holds no credentials, whether or not the Inventory decodes', () => {
  const entries = [inventory, ...edit([inventory], { Inventory: hosts({ h1: 5 }) })].map((one) =>
    toEntry(Inventory, one),
  )
  expect(entries.map(({ problem }) => problem !== undefined)).toEqual([false, true])
  expect(JSON.stringify(inventory)).toContain(PASSWORD)
  expect(JSON.stringify(entries)).not.toContain(PASSWORD)
})

test('neither what is observed nor the plan holds credentials', () => {
  const { observed, actions } = bindOnce(objects)
  expect(actions).toHaveLength(2)
  expect(JSON.stringify([observed, actions])).not.toContain(PASSWORD)
})
