import { spawn, type ChildProcess, type ChildProcessByStdio } from 'node:child_process'
import { closeSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import type { Writable } from 'node:stream'

// Each line of input lists the running processes. The input ends when this process does, even by SIGKILL.
const CLEANUP_SCRIPT =
  'while read -r line; do pids=$line; done; [ -z "$pids" ] || { kill -9 $pids; sleep 1; }; rm -rf "$0"'

export interface Daemon {
  /** Why it ended, with the last lines of its log. `undefined` while it runs. */
  failure(): string | undefined
  kill(): Promise<void>
}

/** A temporary directory and the processes that run in it. None of them outlives this process, or keeps it alive. */
export class Sandbox {
  private readonly directory = mkdtempSync(join(tmpdir(), 'purekube-server-'))
  private readonly running = new Set<ChildProcess>()
  private readonly reaper: ChildProcessByStdio<Writable, null, null>
  private readonly cleaned: Promise<unknown>
  private closed = false

  constructor() {
    // Detached, so that it survives a Ctrl-C.
    this.reaper = spawn('/bin/sh', ['-c', CLEANUP_SCRIPT, this.directory], {
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { PATH: '/usr/bin:/bin' },
      detached: true,
    })
    this.cleaned = new Promise((resolve) => this.reaper.once('exit', resolve))
    this.reaper.unref()
  }

  path(name: string): string {
    return join(this.directory, name)
  }

  /** Writes a file, and gives its path. */
  write(name: string, content: string | object): string {
    writeFileSync(this.path(name), typeof content === 'string' ? content : JSON.stringify(content))
    return this.path(name)
  }

  start(binary: string, flags: Readonly<Record<string, string | number | boolean>>): Daemon {
    if (this.closed) throw new Error('The API server has been stopped')
    const logPath = this.path(`${basename(binary)}.log`)
    const log = openSync(logPath, 'w')
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`)
    // No inherited environment: a proxy or an ETCD_* variable would change what the server does.
    const env = process.arch === 'arm64' ? { ETCD_UNSUPPORTED_ARCH: 'arm64' } : {}
    const child = spawn(binary, args, { cwd: this.directory, env, stdio: ['ignore', log, log] })
    closeSync(log)
    child.unref()
    this.running.add(child)
    this.reportPids()

    let failure: string | undefined
    const ended = (how: string): void => {
      failure = `${binary} ${how}\n${lastLines(logPath)}`
      this.running.delete(child)
      this.reportPids()
    }
    child.once('error', (error) => ended(`did not start: ${error.message}`))
    child.once('exit', (code, signal) => ended(`ended with ${signal ?? `status ${code}`}`))
    return { failure: () => failure, kill: () => this.kill(child) }
  }

  async close(): Promise<void> {
    this.closed = true
    await Promise.all([...this.running].map((child) => this.kill(child)))
    this.reaper.ref()
    this.reaper.stdin.end()
    await this.cleaned
  }

  private async kill(child: ChildProcess): Promise<void> {
    if (!this.running.has(child)) return
    child.ref()
    await new Promise((resolve) => child.once('exit', resolve).once('error', resolve).kill('SIGKILL'))
  }

  private reportPids(): void {
    this.reaper.stdin.write(`${[...this.running].map((child) => child.pid).join(' ')}\n`)
  }
}

function lastLines(path: string): string {
  try {
    return readFileSync(path, 'utf8').trimEnd().split('\n').slice(-8).join('\n')
  } catch {
    return '(its log is gone)'
  }
}
