import { createReadStream, readFileSync, statSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { getSystemErrorMap } from 'node:util'
import { isRecord } from '@purekube/core/internal/json'
import { InputError, messageOf } from '../../engine/errors.js'
import { refusal } from './refusal.js'
import { decodeText } from './encoding.js'
import { type Budget, fullBudget, PAST_LIMIT } from './limits.js'

/** Reads a file or a pipe as UTF-8 or UTF-16. Any failure is an `InputError` that names the file and the cause. */
export async function readTextFile(path: string, budget: Budget = fullBudget()): Promise<string> {
  const stats = await reading(path, () => stat(path))
  if (stats.isDirectory()) throw refusal(path, 'expected a file, but this is a folder')
  if (stats.size > budget.bytes) throw refusal(path, PAST_LIMIT.bytes)
  return readTextStream(createReadStream(path), path, budget)
}

/** Reads a stream to its end, or gives it up once it is past the size limit. */
export function readTextStream(
  stream: AsyncIterable<Uint8Array>,
  source: string,
  budget: Budget,
): Promise<string> {
  return reading(source, async () => {
    const chunks: Uint8Array[] = []
    for await (const chunk of stream) {
      budget.bytes -= chunk.length
      if (budget.bytes < 0) throw refusal(source, PAST_LIMIT.bytes)
      chunks.push(chunk)
    }
    return decodeText(Buffer.concat(chunks), source)
  })
}

/** Runs a file system operation and reports its failure as bad input. */
export async function reading<A>(source: string, operation: () => Promise<A>): Promise<A> {
  try {
    return await operation()
  } catch (error) {
    throw unreadable(source, error)
  }
}

/** Like {@link readTextFile}, for a small file that is needed at start. */
export function readTextFileSync(path: string): string {
  try {
    if (!statSync(path).isFile()) throw refusal(path, 'expected a regular file')
    return decodeText(readFileSync(path), path)
  } catch (error) {
    throw unreadable(path, error)
  }
}

export function unreadable(source: string, error: unknown): InputError {
  if (error instanceof InputError) return error
  const known = isRecord(error) ? getSystemErrorMap().get(Number(error.errno)) : undefined
  return refusal(source, `cannot be read: ${known?.[1] ?? messageOf(error)}`)
}
