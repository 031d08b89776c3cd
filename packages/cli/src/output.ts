import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, printable } from '@purekube/adapter/internal/text'

/** A write's callback reports its failure. Without this listener, that failure would also end the process. */
export function watchStreams(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined)
}

const write = (stream: NodeJS.WriteStream, text: string): Promise<NodeJS.ErrnoException | null | undefined> =>
  new Promise((resolve) => stream.write(text, resolve))

let readerLeft = false

/** Writes to standard output. A reader that has had enough, such as `head`, is no error. */
export async function print(text: string): Promise<void> {
  const error = readerLeft ? undefined : await write(process.stdout, text)
  if (error?.code === 'EPIPE') readerLeft = true
  else if (error) throw new Error(`cannot write the output: ${messageOf(error)}`)
}

/** The same text as `toJson` gives, printed an item at a time: the whole could be too long for one string. */
export async function printJsonList(items: readonly unknown[]): Promise<void> {
  for (const [index, item] of items.entries())
    await print((index === 0 ? '[' : ',') + toJson([item]).slice(1, -'\n]\n'.length))
  await print(items.length === 0 ? '[]\n' : '\n]\n')
}

/** JSON escapes the line breaks inside strings, but not every other control character. */
export const toJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, printable)}\n`

export const complain = (message: string): void =>
  void process.stderr.write(`purekube: ${printable(message)}\n`)

export const warn = (message: string): void => complain(`warning: ${message}`)

const LAST_WAIT_MILLISECONDS = 1000
let patient = true

/** For a command whose output is only a log: a reader that has stalled must not keep it from exiting. */
export function stopWaitingForReaders(): void {
  patient = false
}

/** Settles once the pipes have taken all that was written. */
export async function flush(): Promise<void> {
  const taken = Promise.all([write(process.stdout, ''), write(process.stderr, '')])
  await (patient ? taken : Promise.race([taken, sleep(LAST_WAIT_MILLISECONDS)]))
}
