// What the tests of every package share when they work against a real API server.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe } from '@jest/globals'
import { crds, loadKubeConfig, loadManifests, run, type Runnables, type RunOptions } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import type { RealApiServer } from '@purekube/testkit'

export const repository = fileURLToPath(new URL('../../..', import.meta.url))

export const samplePath = (file: string) => join(repository, 'examples/samples', file)

export const loadSample = (name: string) => loadManifests([samplePath(`${name}.yaml`)])

interface CrdSet {
  source: 'derived' | 'upstream'
  load: () => Promise<Manifest[]>
}

/** A `describe` for the derived CRDs, and one for the upstream project's, skipped without PUREKUBE_UPSTREAM_CRDS. */
export function describeWithCrds(name: string, controllers: Runnables, config?: RunOptions['config']) {
  const folder = process.env.PUREKUBE_UPSTREAM_CRDS
  const describeUpstream = folder ? describe : describe.skip
  return (tests: (set: CrdSet) => void) => {
    describe('with the derived CRDs', () => {
      tests({ source: 'derived', load: async () => crds(controllers, { config }) })
    })
    describeUpstream('with the upstream CRDs', () => {
      tests({ source: 'upstream', load: () => loadManifests([join(folder!, name)]) })
    })
  }
}

/** A `describe` that is given the CRDs of an upstream's later release, and skipped without PUREKUBE_RELEASED_CRDS. */
export function describeWithReleasedCrds(tests: (load: (file: string) => Promise<Manifest[]>) => void) {
  const folder = process.env.PUREKUBE_RELEASED_CRDS
  const describeReleased = folder ? describe : describe.skip
  describeReleased('with the released CRDs', () => tests((file) => loadManifests([join(folder!, file)])))
}

export interface LogLine {
  level: string
  msg: string
  [field: string]: unknown
}

/** Runs controllers in this process, as the user `controller` unless another is named. */
export async function startController(
  server: RealApiServer,
  controllers: Runnables,
  { user = 'controller', ...options }: Partial<RunOptions> & { user?: string } = {},
) {
  const logs: LogLine[] = []
  const at = (level: string) => (fields: object, msg: string) => void logs.push({ ...fields, level, msg })
  const logger = { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') }
  const main = await loadKubeConfig({ file: server.kubeconfigFor(user) })
  const aborter = new AbortController()
  const running = run(controllers, {
    logger,
    signal: aborter.signal,
    ...options,
    clusters: { main, ...options.clusters },
  })
  return { ...running, logs, stop: () => (aborter.abort(), running.done) }
}

/** Starts the built `purekube` command. It sees no kubeconfig, cluster or cloud but what it is given. */
export function spawnCli(
  args: string[],
  options: { env?: Record<string, string>; cwd?: string; stdin?: string | Uint8Array } = {},
) {
  const env = { PATH: process.env.PATH, HOME: '/nonexistent', ...options.env }
  const child = spawn(process.execPath, [join(repository, 'packages/cli/dist/bin.js'), ...args], {
    env,
    cwd: options.cwd,
  })
  const output = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
  child.stdin.on('error', () => undefined).end(options.stdin)
  const exited = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }))
  return { child, output, exited, kill: (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), exited) }
}

/** The writes that a user has sent, from the audit log. */
export const writesBy = async (server: RealApiServer, user = 'controller') =>
  (await server.requests()).filter((one) => one.user === user && !['get', 'list', 'watch'].includes(one.verb))
