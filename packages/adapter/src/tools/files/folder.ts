import { readdir, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { compareStrings } from '@purekube/core'
import { reading } from '../../runtime/text/read.js'

const MANIFEST_FILE = /\.(ya?ml|json)$/i

/** The manifest files under a folder, in sorted order. Links are followed, but no folder is entered twice. */
export async function* manifestFiles(folder: string, entered = new Set<string>()): AsyncGenerator<string> {
  const realFolder = await reading(folder, () => realpath(folder))
  if (entered.has(realFolder)) return
  entered.add(realFolder)

  const names = await reading(folder, () => readdir(folder))
  for (const name of names.filter((entry) => !entry.startsWith('.')).sort(compareStrings)) {
    const path = join(folder, name)
    const wanted = MANIFEST_FILE.test(name)
    const stats = await reading(path, () =>
      stat(path).catch((error: unknown) => skipIfDangling(error, wanted)),
    )
    if (stats?.isDirectory()) yield* manifestFiles(path, entered)
    else if (wanted && stats?.isFile()) yield path
  }
}

// A link that leads nowhere matters only when its name promises manifests.
function skipIfDangling(error: unknown, wanted: boolean): undefined {
  const { code } = error as NodeJS.ErrnoException
  if (wanted || (code !== 'ENOENT' && code !== 'ELOOP')) throw error
  return undefined
}
