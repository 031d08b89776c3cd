// The CPU that 300 watches cost while nothing changes, today and at the release.
import { copyFileSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { startApiServer } from '@purekube/testkit'
import { commandIn, RELEASE, releaseBuild, TODAY } from './builds.js'
import { here, Program } from './program.js'
import { until } from './stage.js'
import { row } from './table.js'

/** The first watches are renewed after this, and from then on at a steady rate. */
const WARM_UP_SECONDS = 30
const SECONDS = 60

const { values } = parseArgs({ options: { release: { type: 'string' } } })
const release = releaseBuild(values.release)
const scratch = mkdtempSync(join(tmpdir(), 'purekube-idle-'))
const server = await startApiServer()

async function millicores(build: string): Promise<number> {
  // The operator must import the library of the build that runs it.
  const folder = mkdtempSync(join(scratch, 'build-'))
  symlinkSync(join(build, 'node_modules'), join(folder, 'node_modules'))
  copyFileSync(here('operators/idle.js'), join(folder, 'idle.mjs'))
  const program = new Program([
    commandIn(build),
    'run',
    join(folder, 'idle.mjs'),
    '--kubeconfig',
    server.kubeconfig,
  ])
  await until(() => program.synced)
  await sleep(WARM_UP_SECONDS * 1000)
  const before = await program.usage()
  await sleep(SECONDS * 1000)
  const after = await program.usage()
  await program.stop()
  return ((after.cpuSeconds - before.cpuSeconds) / SECONDS) * 1000
}

try {
  const [today, released] = await Promise.all([millicores(TODAY), millicores(release)])
  row('300 watches at rest', 'millicores')
  row('purekube', today.toFixed(1))
  row(RELEASE, released.toFixed(1))
  row(`purekube, to ${RELEASE}`, (today / released).toFixed(3))
} finally {
  await server.stop()
  rmSync(scratch, { recursive: true })
}
