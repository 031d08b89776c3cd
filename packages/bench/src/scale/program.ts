import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { commandIn, TODAY } from './builds.js'
import type { Usage } from './probe.js'

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

/** Node's arguments for a program that keeps the slices of a namespace. */
export type Contender = (kubeconfig: string, namespace: string) => string[]

export const purekubeIn =
  (build: string): Contender =>
  (kubeconfig, namespace) => [
    commandIn(build),
    'run',
    'endpoint-slices',
    '--kubeconfig',
    kubeconfig,
    '--namespace',
    namespace,
  ]

export const purekube = purekubeIn(TODAY)

export const peer =
  (name: 'floor' | 'informer'): Contender =>
  (kubeconfig, namespace) => [here(`peers/${name}.js`), kubeconfig, namespace]

/** One of the measured programs, in a process of its own. Its log is read and dropped. */
export class Program {
  /** purekube has logged that its caches have synced. */
  synced = false
  private readonly child: ChildProcess
  private ending = false

  constructor([path = '', ...args]: readonly string[], variables: NodeJS.ProcessEnv = {}) {
    const execArgv = ['--expose-gc', '--import', new URL('probe.js', import.meta.url).href]
    this.child = fork(path, args, {
      execArgv,
      env: { ...process.env, ...variables },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    let last = Buffer.alloc(0)
    this.child.stderr?.on('data', (chunk: Buffer<ArrayBuffer>) => {
      last = chunk
      this.synced ||= chunk.includes('caches synced')
    })
    this.child.on('close', () => {
      if (!this.ending) throw new Error(`${path} ended by itself: ${last.toString()}`)
    })
  }

  async usage({ collect = false } = {}): Promise<Usage> {
    this.child.send(collect)
    return ((await once(this.child, 'message')) as [Usage])[0]
  }

  async stop(): Promise<void> {
    this.ending = true
    this.child.disconnect()
    await once(this.child, 'exit')
  }
}
