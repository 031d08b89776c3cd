import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { create } from 'tar'
import type { NewFile } from './write.js'

const PACKAGES = ['adapter', 'cli', 'core', 'openstack', 'testkit']

/**
 * Tarballs of the packages that this command runs from. A path or a git URL in their place would not reach
 * a colleague's machine, nor the build of an image.
 */
export const vendoredPackages = (): Promise<NewFile[]> => Promise.all(PACKAGES.map(pack))

async function pack(name: string): Promise<NewFile> {
  const manifest = createRequire(import.meta.url).resolve(`@purekube/${name}/package.json`)
  const cwd = dirname(manifest)
  const { files } = JSON.parse(await readFile(manifest, 'utf8')) as { files: string[] }
  const paths = ['package.json', 'README.md', 'LICENSE', ...files]
  const content = await create({ cwd, prefix: 'package', gzip: true, portable: true }, paths).concat()
  return { path: join('vendor', `purekube-${name}.tgz`), content }
}
