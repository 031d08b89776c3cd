import { compareStrings } from '../../../index.js'

// Every runtime has these two, but core is compiled without the types of any.
declare const TextEncoder: new () => { encode(text: string): Uint8Array }
declare const btoa: (bytes: string) => string

type Data = Readonly<Record<string, string>>

/** What Go's JSON encoder writes for a map. An object would put `"9"` before `"10"`, so it is joined by hand. */
function goJson(data: Data): string {
  const members = Object.keys(data)
    .sort(compareStrings)
    .map((key) => `${JSON.stringify(key)}:${JSON.stringify(data[key])}`)
  const json = members.length > 0 ? `{${members.join()}}` : 'null'
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return `${json.replace(/[<>&\u2028\u2029]/g, escape)}\n`
}

function fnv1(bytes: Uint8Array): number {
  let hash = 2166136261
  for (const byte of bytes) hash = Math.imul(hash, 16777619) ^ byte
  return hash
}

/** The hash that OpenShift's operators put on pods. It must match theirs, or a takeover would restart the pods. */
export function bundleHash(data: Data = {}): string {
  const hash = fnv1(new TextEncoder().encode(goJson(data)))
  const bigEndian = [24, 16, 8, 0].map((shift) => (hash >>> shift) & 255)
  const base64 = btoa(String.fromCharCode(...bigEndian))
  return base64.replaceAll('+', '-').replaceAll('/', '_')
}
