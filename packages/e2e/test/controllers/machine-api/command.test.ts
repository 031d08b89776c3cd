import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from '@jest/globals'
import { samplePath, spawnCli } from '@purekube/e2e/cluster'

const cwd = mkdtempSync(join(tmpdir(), 'machine-api-'))
afterAll(() => rmSync(cwd, { recursive: true }))

test.each([
  ['missing.json', undefined, 'cannot be read: no such file or directory'],
  ['broken.json', '{"machineAPIOperator": ', 'not valid JSON'],
  ['partial.json', '{"machineAPIOperator": "a"}', 'kubeRBACProxy: expected a string, found nothing'],
])('purekube exits with status 2 for the images file %s', async (imagesFile, content, cause) => {
  if (content !== undefined) writeFileSync(join(cwd, imagesFile), content)
  writeFileSync(join(cwd, 'config.json'), JSON.stringify({ 'machine-api': { imagesFile } }))
  const { status, stdout, stderr } = await spawnCli(
    ['plan', 'machine-api', '--config', 'config.json', '-f', samplePath('machine-api.yaml')],
    {
      cwd,
    },
  ).exited
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(`imagesFile: ${imagesFile}: ${cause}`)])
  expect([status, stdout]).toEqual([2, ''])
})
