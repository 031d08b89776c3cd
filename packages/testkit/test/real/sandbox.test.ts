import { expect, test } from '@jest/globals'
import { eventually } from '@purekube/testkit'
import { transformFileSync } from '@swc/core'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import { launchKubeApiServer } from '../../src/real/kube-apiserver.js'
import { Sandbox } from '../../src/real/sandbox.js'

function script(sandbox: Sandbox, content: string) {
  const path = sandbox.write('daemon', content)
  chmodSync(path, 0o755)
  return path
}

test.each(['exits', 'is killed'])('nothing is left when the parent %s', async (how) => {
  const own = new Sandbox()
  // The daemon holds a connection for as long as it lives, which tells more than a pid that may linger.
  const witness = createServer((socket) => socket.on('error', () => socket.destroy()).resume())
  await once(witness.listen(0, '127.0.0.1'), 'listening')
  const connected = once(witness, 'connection')
  const daemon = script(
    own,
    `#!${process.execPath}\nrequire('net').connect(${(witness.address() as AddressInfo).port}, '127.0.0.1')`,
  )

  const source = fileURLToPath(new URL('../../src/real/sandbox.ts', import.meta.url))
  const program = `${transformFileSync(source, { jsc: { target: 'es2022' } }).code}
    const sandbox = new Sandbox()
    sandbox.start(${JSON.stringify(daemon)}, {})
    process.stdout.write(sandbox.path('.'))
    process.stdin.resume()`
  const parent = spawn(process.execPath, [own.write('parent.mjs', program)])
  const directory = String(await once(parent.stdout, 'data'))
  await connected
  expect(existsSync(directory)).toBe(true)

  if (how === 'exits') parent.stdin.end()
  else parent.kill('SIGKILL')
  await once(witness.close(), 'close')
  await eventually(() => expect(existsSync(directory)).toBe(false))
  await own.close()
})

test('a port clash is retried on another port, and any other failure is reported with its log', async () => {
  const sandbox = new Sandbox()
  const binary = script(
    sandbox,
    `#!/bin/sh\necho $1 >> ports\n[ $1 = --secure-port=3 ] && echo bad flag || echo bind: address already in use\nexit 1`,
  )
  let port = 0
  const launched = launchKubeApiServer({ sandbox, binary, flags: {}, token: '', port: () => ++port })
  await expect(launched).rejects.toThrow('ended with status 1\nbad flag')
  expect(readFileSync(sandbox.path('ports'), 'utf8').match(/\d/g)).toEqual(['1', '2', '3'])
  await sandbox.close()
})

test('eventually gives the first result, or the last error', async () => {
  let calls = 0
  const third = () => (++calls < 3 ? Promise.reject(new Error('not yet')) : calls)
  expect(await eventually(third)).toBe(3)
  await expect(
    eventually(() => Promise.reject(new Error('never')), { timeoutSeconds: 0.02 }),
  ).rejects.toThrow('never')
})
