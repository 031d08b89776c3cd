import { base64, utf8 } from '@scure/base'
import { Misuse } from '../model/misuse.js'

/** Text as a Secret's `data` holds it: UTF-8, in base64. */
export const toBase64 = (text: string): string => base64.encode(utf8.decode(text))

/** The text in a value of a Secret's `data`. It throws if that is not UTF-8 in base64. */
export function fromBase64(encoded: string): string {
  try {
    return utf8.encode(base64.decode(encoded))
  } catch {
    // The library's own message quotes the value.
    throw new Misuse('fromBase64: the value is not UTF-8 text in base64')
  }
}
