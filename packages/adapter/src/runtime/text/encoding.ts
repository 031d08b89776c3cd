import { isUtf8 } from 'node:buffer'
import { refusal } from './refusal.js'

const LINE_FEED = 0x0a
const ADVICE = 'save the file as UTF-8'

/** Decodes UTF-8 or UTF-16 and drops a leading byte order mark. Damaged text is refused, never repaired. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const [first, second] = bytes
  // Without a mark, UTF-16 shows in the zero half of the first character, which is ASCII in YAML and JSON.
  const bigEndian = (first === 0xfe && second === 0xff) || first === 0
  const littleEndian = (first === 0xff && second === 0xfe) || second === 0
  if (!bigEndian && !littleEndian) {
    if (isUtf8(bytes)) return new TextDecoder().decode(bytes)
    throw refusal(`${source}:${firstInvalidLine(bytes)}`, `the text is not valid UTF-8; ${ADVICE}`)
  }
  try {
    const text = new TextDecoder(bigEndian ? 'utf-16be' : 'utf-16le', { fatal: true }).decode(bytes)
    if (!text.includes('\0')) return text
  } catch {
    // Refused below, like UTF-32 and binary files.
  }
  throw refusal(source, `the text is neither valid UTF-8 nor valid UTF-16; ${ADVICE}`)
}

function firstInvalidLine(bytes: Uint8Array): number {
  for (let line = 1, start = 0; ; line++) {
    const end = bytes.indexOf(LINE_FEED, start)
    if (end === -1 || !isUtf8(bytes.subarray(start, end))) return line
    start = end + 1
  }
}
