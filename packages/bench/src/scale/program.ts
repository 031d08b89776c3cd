import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import type { Usage } from './probe.js'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const COMMANDS = {
  purekube: (kubeconfig: string, namespace: string) => [
    here('../../../cli/dist/bin.js'),
    ...['run', 'endpoint-slices', '--kubeconfig', kubeconfig, '--namespace', namespace],
  ],
  floor: (kubeconfig: string, namespace: string) => [here('peers/floor.js'), kubeconfig, namespace],
  informer: (kubeconfig: string, namespace: string) => [here('peers/informer.js'), kubeconfig, namespace],
}

export type ProgramName = keyof typeof COMMANDS

/** One of the measured programs, in a process of its own. Its log is read and dropped. */
export class Program {
  private readonly child: ChildProcess
  private ending = false

  constructor(name: ProgramName, kubeconfig: string, namespace: string) {
    const [path = '', ...args] = COMMANDS[name](kubeconfig, namespace)
    const execArgv = ['--expose-gc', '--import', new URL('probe.js', import.meta.url).href]
    this.child = fork(path, args, { execArgv, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] })
    let last = Buffer.alloc(0)
    this.child.stderr?.on('data', (chunk: Buffer<ArrayBuffer>) => (last = chunk))
    this.child.on('close', () => {
      if (!this.ending) throw new Error(`${name} ended by itself: ${last.toString()}`)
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
