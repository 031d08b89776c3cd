import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from '@jest/globals'
import { InputError } from '../../src/engine/errors.js'
import { parseManifests } from '../../src/tools/files/load-manifests.js'

export const object = (name: string, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, ...metadata },
})

/** Four lines. More metadata or top-level fields can be appended. */
export const yaml = (name: string) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\n`

export function problemIn(text: string | Uint8Array) {
  try {
    parseManifests(text, 'f')
  } catch (error) {
    if (error instanceof InputError) return error.message
    throw error
  }
  throw new Error('the input was accepted')
}

/** Returns a function that writes files into a new folder, which is removed after the tests. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), 'purekube-files-'))
  afterAll(() => rmSync(root, { recursive: true }))
  return (files: Record<string, string | Uint8Array>) => {
    const folder = mkdtempSync(join(root, 'case-'))
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true })
      writeFileSync(join(folder, name), content)
    }
    return folder
  }
}
