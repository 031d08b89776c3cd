import { HttpClient } from '@purekube/adapter/internal/http'
import { createHash } from 'node:crypto'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

export const ENVTEST_VERSION = '1.34.1'
export const ENVTEST_INDEX =
  'https://raw.githubusercontent.com/kubernetes-sigs/controller-tools/HEAD/envtest-releases.yaml'

export const envtestArchiveName = (): string =>
  `envtest-v${ENVTEST_VERSION}-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}.tar.gz`

/** Installs etcd and kube-apiserver in `directory`/bin, if the archive has the SHA-512 that the index lists. */
export async function installFromEnvtest(indexUrl: string, directory: string): Promise<void> {
  const name = envtestArchiveName()
  const entry = (await download(indexUrl)).toString().split(` ${name}:`)[1] ?? ''
  const [, hash, link] = /^\s+hash: (\w+)\s+selfLink: (\S+)/.exec(entry) ?? []
  if (!hash || !link) throw new Error(`${indexUrl} does not list ${name}`)

  const content = await download(link)
  if (createHash('sha512').update(content).digest('hex') !== hash)
    throw new Error(`${link} has the wrong checksum`)

  const [file, cwd] = [join(directory, name), join(directory, 'bin')]
  await mkdir(cwd, { recursive: true })
  await writeFile(file, content)
  const { extract } = await import('tar')
  // The binaries are in controller-tools/envtest/.
  await extract({ file, cwd, strip: 2, strict: true, preserveOwner: false })
  await rm(file)
}

/** A release's files lie behind a redirect. */
async function download(url: string, redirectsLeft = 20): Promise<Buffer> {
  const { status, headers, body } = await new HttpClient(new URL(url))
    .send({ method: 'GET', headers: { 'user-agent': 'purekube' }, timeoutSeconds: 300 })
    .catch((cause: unknown) => {
      throw new Error(`${url} cannot be reached`, { cause })
    })
  if (status === 200) return body
  if (!headers.location || redirectsLeft === 0) throw new Error(`${url} answered ${status}`)
  return download(new URL(headers.location, url).href, redirectsLeft - 1)
}
