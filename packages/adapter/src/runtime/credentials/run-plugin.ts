import { spawn } from 'node:child_process'
import { writeStderr } from '../telemetry/stderr.js'
import { codeOf, quote } from '../text/messages.js'

/** As long as a device code is commonly valid. */
const LOGIN_SECONDS = 900
const LONGEST_OUTPUT = 1024 * 1024
const KEPT_OF_STDERR = 250

export interface PluginRun {
  readonly command: string
  readonly args?: readonly string[]
  readonly env: NodeJS.ProcessEnv
  readonly installHint?: string
  /** Whether it gets the terminal, to ask questions. */
  readonly interactive: boolean
  /** The deadline, unless it may be waiting for a person. */
  readonly timeoutSeconds: number
}

/** Gives a credential plugin's output. What it says on standard error, such as a login code, is passed through. */
export function runPlugin(run: PluginRun, signal: AbortSignal): Promise<string> {
  const { command, args = [], env, installHint = '', interactive, timeoutSeconds } = run
  const terminal = interactive ? 'inherit' : 'pipe'
  const child = spawn(command, args, {
    env,
    signal,
    killSignal: 'SIGKILL',
    stdio: [terminal, 'pipe', terminal],
  })
  let [output, said] = ['', '']
  let deadline: NodeJS.Timeout | undefined
  return new Promise<string>((resolve, reject) => {
    // Node's own messages repeat the arguments, which may be secret.
    const fail = (problem: string): void =>
      reject(new Error(`the credential plugin ${command} ${quote(problem)}`))
    const allow = (seconds: number): void => {
      clearTimeout(deadline)
      deadline = setTimeout(() => fail(`gave no answer within ${seconds} s. ${said}`), seconds * 1000)
    }
    const allowLogin = (): void => allow(Math.max(timeoutSeconds, LOGIN_SECONDS))
    // Not on `close`: a browser that it started may keep its standard error open.
    const succeed = (): void => {
      if (child.exitCode === 0 && child.stdout?.readableEnded) resolve(output)
    }
    if (interactive || process.stderr.isTTY) allowLogin()
    else allow(timeoutSeconds)

    child.stdin?.end()
    child.stdout?.setEncoding('utf8').on('end', succeed)
    child.stdout?.on('data', (text: string) => {
      output += text
      if (output.length > LONGEST_OUTPUT) fail('printed more than 1 MiB')
    })
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      if (said === '') allowLogin()
      said = (said + text).slice(-KEPT_OF_STDERR)
      writeStderr(text)
    })
    child.on('exit', succeed)
    child.on('close', (code, killedBy) => fail(`failed (${code ?? killedBy}). ${said}`))
    child.on('error', (error) =>
      fail(codeOf(error) === 'ENOENT' ? `was not found. ${installHint}` : `failed (${codeOf(error)})`),
    )
  }).finally(() => {
    clearTimeout(deadline)
    child.kill('SIGKILL')
    child.stdout?.destroy()
    child.stderr?.destroy()
  })
}
