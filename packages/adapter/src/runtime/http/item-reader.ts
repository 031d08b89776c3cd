import type { JsonObject } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { parseJson } from '../text/messages.js'
import { Pieces } from './pieces.js'

const QUOTE = 0x22
const BACKSLASH = 0x5c
const OPEN_LIST = 0x5b
const CLOSE_LIST = 0x5d
const OPEN_OBJECT = 0x7b
const CLOSE_OBJECT = 0x7d
const ITEM_DEPTH = 2

const NO_LIST = 'the reply is not a Kubernetes list'

/** Hands over the `items` of a list as its bytes arrive. It only finds where each ends, and `JSON.parse` does the rest. */
export class ItemReader {
  /** The bytes around the items, with a 0 in place of each. */
  private envelope = ''
  private readonly item = new Pieces()
  private count = 0
  private depth = 0
  private inString = false
  private inItems = false
  private inItem = false
  /** 1 if the last chunk ended in the middle of an escape. */
  private skip = 0

  constructor(private readonly onItem: (item: JsonObject) => void) {}

  /** Says whether an item was completed. */
  read(chunk: Buffer): boolean {
    const before = this.count
    let start = 0
    for (let at = this.scan(chunk, this.skip); at < chunk.length; at = this.scan(chunk, at + 1)) {
      if (this.inItem) {
        this.endItem(this.item.take(chunk, start, at + 1))
        start = at + 1
        continue
      }
      this.envelope += chunk.toString('latin1', start, at)
      start = at
      if (this.depth === ITEM_DEPTH && chunk[at] !== CLOSE_LIST && chunk[at] !== CLOSE_OBJECT)
        this.inItems = chunk[at] === OPEN_LIST && /"items"\s*:\s*$/.test(this.envelope)
      this.inItem = this.inItems && this.depth > ITEM_DEPTH
    }
    if (this.inItem) this.item.add(chunk.subarray(start))
    else this.envelope += chunk.toString('latin1', start)
    return this.count > before
  }

  /** The list, without the items that were handed over. */
  end(): JsonObject {
    const list = parseJson(Buffer.from(this.envelope, 'latin1').toString())
    if (!isRecord(list)) throw new Error('the reply is not a JSON object')
    if (this.count === 0) return list as JsonObject
    if (!isList(list.items) || list.items.length !== this.count) throw new Error(NO_LIST)
    return { ...list, items: [] }
  }

  private endItem(text: string): void {
    const item = parseJson(text)
    if (!isRecord(item)) throw new Error(NO_LIST)
    this.inItem = false
    this.envelope += '0'
    this.count++
    this.onItem(item as JsonObject)
  }

  /** Goes to the next bracket that is not inside an item, or else to the end of the chunk. */
  private scan(chunk: Buffer, from: number): number {
    let { depth, inString } = this
    let at = from
    for (; at < chunk.length; at++) {
      const byte = chunk[at]
      if (byte === QUOTE) inString = !inString
      else if (inString) at += byte === BACKSLASH ? 1 : 0
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (depth++ <= ITEM_DEPTH) break
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth <= ITEM_DEPTH) break
    }
    this.depth = depth
    this.inString = inString
    this.skip = Math.max(0, at - chunk.length)
    return at
  }
}
