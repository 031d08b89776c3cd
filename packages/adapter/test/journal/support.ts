import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll } from '@jest/globals'
import type { Runnables } from '@purekube/adapter'
import { configured } from '@purekube/adapter/internal/config'
import { createEngine, systemClock, viaHandlers } from '@purekube/adapter/internal/engine'
import type { ApiServer, Finished } from '@purekube/adapter/internal/ports'
import type { Manifest } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import { openJournal } from '../../src/runtime/journal/writer.js'
import { staticServer } from '../../src/tools/plan/offline.js'
import { dictionaryHandler } from '@purekube/e2e/greeter'

export const VERSION_1 = fileURLToPath(new URL('version-1.jsonl', import.meta.url))

const folder = mkdtempSync(join(tmpdir(), 'purekube-journal-'))
afterAll(() => rmSync(folder, { recursive: true }))

let files = 0
export const newPath = () => join(folder, `${++files}.jsonl`)

export const linesOf = (path: string) => readFileSync(path, 'utf8').split('\n').slice(0, -1)

const withGets = (server: ApiServer): ApiServer => ({
  ...server,
  send: (request) => async () => {
    const listed = await server.send({ ...request, verb: 'list' })()
    if (request.verb !== 'get' || E.isLeft(listed)) return listed
    const found = (listed.right.items as Manifest[]).find(({ metadata }) => metadata.name === request.name)
    return found ? E.right(found) : E.left({ type: 'status', code: 404, reason: 'NotFound', message: '' })
  },
})

/** The report that ends the first reconcile of each key, with nothing carried out. */
export async function finishedReports(controllers: Runnables, objects: Manifest[]) {
  const loops = configured(controllers, {})
  const clusters = { main: withGets(staticServer(objects, loops)) }
  const engine = createEngine({
    loops,
    clusters,
    clock: systemClock,
    systems: viaHandlers([dictionaryHandler()]),
  })
  engine.watch()
  await engine.until(() => engine.unsynced().length === 0)
  const reports: Finished[] = []
  for (const key of engine.presentKeys()) {
    const { reconcile, verdict } = await engine.preview(key)
    reports.push({
      type: 'finished',
      reconcile: { ...reconcile, cause: 'a test' },
      seconds: 0,
      attempts: 0,
      ...verdict,
    })
  }
  return reports
}

export async function record(controllers: Runnables, objects: Manifest[], path = newPath()) {
  const journal = openJournal(path, undefined)
  for (const report of await finishedReports(controllers, objects)) journal.listener(report)
  await journal.close()
  return path
}
