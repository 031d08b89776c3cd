import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { create } from 'tar'
import type { NewFile } from './write.js'

const PACKAGES = ['adapter', 'cli', 'core', 'openstack', 'testkit']

const folderOf = (name: string): string =>
  dirname(createRequire(import.meta.url).resolve(`@purekube/${name}/package.json`))

/**
 * Tarballs of the packages that this command runs from. A path or a git URL in their place would not reach
 * a colleague's machine, nor the build of an image.
 */
export const vendoredPackages = (): Promise<NewFile[]> =>
  Promise.all(
    PACKAGES.map(async (name) => ({
      path: `vendor/purekube-${name}.tgz`,
      content: await pack(folderOf(name)),
    })),
  )

export async function pack(cwd: string): Promise<Buffer> {
  const { files } = JSON.parse(await readFile(join(cwd, 'package.json'), 'utf8')) as { files: string[] }
  const options = { cwd, prefix: 'package', gzip: true, portable: true, linkCache: new NoLinks() }
  return create(options, ['package.json', 'README.md', 'LICENSE', ...files]).concat()
}

/** pnpm installs equal files as hard links, and npm leaves a tarball's links out. So each is packed as a file. */
class NoLinks extends Map<`${number}:${number}`, string> {
  override set(): this {
    return this
  }
}
