import type { Readable } from 'node:stream'
import { LIMITS, PAST_LIMIT } from './limits.js'

/** The lines of a stream, in one batch for each chunk. Newer `readline` would also cut a JSON string at U+2028. */
export async function* lineBatches(stream: Readable): AsyncGenerator<string[]> {
  let unfinished = ''
  for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
    if (unfinished.length > LIMITS.bytes) throw new Error(PAST_LIMIT.bytes)
    const lines = chunk.split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    yield lines
  }
  if (unfinished !== '') yield [unfinished]
}
