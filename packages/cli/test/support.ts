import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll } from '@jest/globals'
import { spawnCli } from '@purekube/e2e/cluster'

export const copierUrl = new URL('fixtures/copier.mjs', import.meta.url)
export const copier = fileURLToPath(copierUrl)

export const folder = mkdtempSync(join(tmpdir(), 'purekube-cli-'))
afterAll(() => rmSync(folder, { recursive: true }))

/** Writes a file into the folder that the command runs in. */
export function file(name: string, content: string | object) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
  return name
}

export const start = (args: string[], options: Parameters<typeof spawnCli>[1] = {}) =>
  spawnCli(args, { cwd: folder, ...options })

export const purekube = (...args: string[]) => start(args).exited

export const logImports = {
  NODE_OPTIONS: `--import=${new URL('fixtures/log-imports.mjs', import.meta.url).href}`,
}

export const note = (name: string, text: string | number, namespace = 'default') => ({
  apiVersion: 'example.com/v1',
  kind: 'Note',
  metadata: { name, namespace },
  spec: { text },
})

export const copy = (name: string, data: Record<string, string>) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default' },
  data,
})
