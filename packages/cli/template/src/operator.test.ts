import assert from 'node:assert/strict'
import { test } from 'node:test'
import { findCondition } from '@purekube/core'
import { ConfigMap } from '@purekube/core/kinds/core'
import { arbitraryObjects, check } from '@purekube/testkit'
import { Banner } from './kinds.js'
import { banners } from './operator.js'

test('it survives crashes, stale caches and edits', async () => {
  await check(banners, {
    seed: 1,
    world: arbitraryObjects(Banner).map((objects) => ({ objects })),
    atRest: {
      'every Banner is published and ready': (cluster) => {
        for (const { metadata, spec, status } of cluster.list(Banner)) {
          const text = cluster.get(ConfigMap, metadata)?.data?.text
          assert.equal(text, spec.loud ? spec.text.toUpperCase() : spec.text)
          assert.equal(findCondition(status?.conditions, 'Ready')?.status, 'True')
        }
      },
    },
  })
})
