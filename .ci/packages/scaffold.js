// What a project from `purekube init` promises, beyond its test.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { eventually } from '@purekube/testkit'
import { env, sh } from './project.js'

/** `npm run local` reconciles the sample on a real API server, and a Ctrl-C leaves nothing behind. */
export async function checkLocalRun(project) {
  // A group of its own, as a terminal gives a command.
  const npm = spawn('npm', ['run', 'local'], { cwd: project, env, detached: true })
  const closed = once(npm, 'close')
  let output = ''
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (text) => (output += text))
  try {
    await eventually(
      () => assert.ok(npm.exitCode !== null || /"applyStatus"|has ended/.test(output), output),
      {
        timeoutSeconds: 600,
      },
    )
  } finally {
    if (npm.exitCode === null) process.kill(-npm.pid, 'SIGINT')
    await closed
  }
  assert.match(output, /"object":"default\/sale".*"msg":"wrote"[^]*"msg":"stopping"/)
  assert.doesNotMatch(output, /"level":"(warn|error)"/)
  const [, kubeconfig] = output.match(/KUBECONFIG=(.+)/)
  assert.equal(existsSync(kubeconfig), false)
}

/** What the Dockerfile keeps. `npm run check:images` builds and runs the image itself. */
export async function checkProductionInstall(project) {
  await sh('npm prune --omit=dev --no-audit --no-fund', project)
  assertNoBuildTools(project)
  assert.match(await sh('npx purekube plan dist/operator.js -f samples', project), /EVERYTHING MUST GO/)
  await assert.rejects(sh('npx purekube check dist/operator.js', project), /check needs @purekube\/testkit/)
}

export function assertNoBuildTools(project) {
  const has = (name) => existsSync(join(project, 'node_modules', name))
  assert.deepEqual(['@purekube/cli', '@purekube/testkit', 'typescript', 'fast-check'].filter(has), [
    '@purekube/cli',
  ])
}
