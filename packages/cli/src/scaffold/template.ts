import { readdir, readFile } from 'node:fs/promises'
import { basename, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { NewFile } from './write.js'

const TEMPLATE = fileURLToPath(new URL('../../template', import.meta.url))

/** The files of a new project in `directory`, all but purekube's own packages. */
export async function templateFiles(directory: string): Promise<NewFile[]> {
  const entries = await readdir(TEMPLATE, { recursive: true, withFileTypes: true })
  const sources = entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name))
  return Promise.all(
    sources
      .sort()
      .map(async (source) => adapt(relative(TEMPLATE, source), await readFile(source, 'utf8'), directory)),
  )
}

function adapt(path: string, content: string, directory: string): NewFile {
  // npm leaves a .gitignore out of every package, so the template's has no dot.
  if (path === 'gitignore') return { path: '.gitignore', content }
  if (path !== 'package.json') return { path, content }
  const manifest = { ...(JSON.parse(content) as object), name: packageName(directory) }
  return { path, content: `${JSON.stringify(manifest, null, 2)}\n` }
}

const LONGEST_PACKAGE_NAME = 214

function packageName(directory: string): string {
  const words = basename(resolve(directory))
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['operator']
  return words.join('-').slice(0, LONGEST_PACKAGE_NAME)
}
