import { compareStrings } from '../../../index.js'

type Data = Readonly<Record<string, string>>

const BASE64_URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'

/** What Go's JSON encoder writes for a map. An object would put `"9"` before `"10"`, so it is joined by hand. */
function goJson(data: Data): string {
  const members = Object.keys(data)
    .sort(compareStrings)
    .map((key) => `${JSON.stringify(key)}:${JSON.stringify(data[key])}`)
  const json = members.length > 0 ? `{${members.join()}}` : 'null'
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return `${json.replace(/[<>&\u2028\u2029]/g, escape)}\n`
}

/** One character for each UTF-8 byte. */
const utf8 = (text: string): string =>
  text.replace(/\P{ASCII}+/gu, (run) =>
    encodeURIComponent(run).replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
  )

function fnv1(bytes: string): number {
  let hash = 2166136261
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash, 16777619) ^ bytes.charCodeAt(i)
  return hash
}

/** Four bytes make five groups of six bits, and two bits over. */
function base64Url(word: number): string {
  const groups = [word >>> 26, word >>> 20, word >>> 14, word >>> 8, word >>> 2, word << 4]
  return `${groups.map((bits) => BASE64_URL[bits & 63]).join('')}==`
}

/** The hash that OpenShift's operators put on pods. It must match theirs, or a takeover would restart the pods. */
export const bundleHash = (data: Data = {}): string => base64Url(fnv1(utf8(goJson(data))))
