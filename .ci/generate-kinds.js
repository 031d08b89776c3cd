// Writes packages/core/src/kinds afresh, from what a real API server publishes.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { builtInModules } from '@purekube/adapter/internal/kinds'
import { startApiServer } from '@purekube/testkit'

const folder = 'packages/core/src'
const server = await startApiServer()
const files = await builtInModules(async (path) => {
  const { body } = await server.request('GET', path)
  // The index of OpenAPI documents is served as plain text.
  return typeof body.message === 'string' ? JSON.parse(body.message) : body
}).finally(() => server.stop())
rmSync(join(folder, 'kinds'), { recursive: true, force: true })
mkdirSync(join(folder, 'kinds'))
for (const [name, content] of files) writeFileSync(join(folder, name), content)
