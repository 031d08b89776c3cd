import { messageOf, printable } from '@purekube/adapter/internal/text'

/** A failed write is heard of through its callback. Without a listener it would end the process as well. */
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

const CHUNK_LENGTH = 64 * 1024

/** Prints a piece for each item. The whole could be longer than a string can be. */
export async function printEach<T>(
  items: readonly T[],
  format: (item: T, index: number) => string,
): Promise<void> {
  let chunk = ''
  for (const [index, item] of items.entries()) {
    if (readerLeft) return
    chunk += format(item, index)
    if (chunk.length < CHUNK_LENGTH) continue
    await print(chunk)
    chunk = ''
  }
  await print(chunk)
}

/** The same text as `toJson` gives for a list, printed an item at a time. */
export async function printJsonList(items: readonly unknown[]): Promise<void> {
  await printEach(
    items,
    (item, index) => (index === 0 ? '[' : ',') + toJson([item]).slice(1, -'\n]\n'.length),
  )
  await print(items.length === 0 ? '[]\n' : '\n]\n')
}

/** JSON escapes the line breaks inside strings, but not every other control character. */
export const toJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, printable)}\n`

export const complain = (message: string): void =>
  void process.stderr.write(`purekube: ${printable(message)}\n`)

export const warn = (message: string): void => complain(`warning: ${message}`)

/** Settles once the pipes have taken all that was written. */
export async function flush(): Promise<void> {
  await Promise.all([write(process.stdout, ''), write(process.stderr, '')])
}
