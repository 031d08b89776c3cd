import { expect, test } from '@jest/globals'
import { systemClock } from '@purekube/adapter/internal/engine'
import type { ApiServer } from '@purekube/adapter/internal/ports'
import { right } from 'fp-ts/lib/Either.js'
import { Watcher } from '../../src/engine/cache/watcher.js'

test('a list that a new leader supersedes fetches no further page', async () => {
  const pages: (string | undefined)[] = []
  const server: ApiServer = {
    send: (request) => async () => {
      const token = request.verb === 'list' ? request.continue : undefined
      pages.push(token)
      return right({ metadata: { resourceVersion: '1', continue: token ? '' : 'second' }, items: [] })
    },
    watch: () => () => undefined,
  }
  await new Promise<void>((commit) => {
    const ignore = () => undefined
    const store = {
      bookmark: ignore,
      slowList: ignore,
      beginList: () => ({ add: ignore, commit }),
      apply: ignore,
      health: ignore,
    }
    const watcher = new Watcher(server, { apiVersion: 'v1', plural: 'pods' }, systemClock, store)
    watcher.list()
    watcher.list()
  })
  expect(pages).toEqual([undefined, undefined, 'second'])
})
