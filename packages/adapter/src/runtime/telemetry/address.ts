import { isIPv6 } from 'node:net'
import { InputError } from '../../engine/errors.js'

export interface BindAddress {
  /** As it was given, with what it is for. */
  readonly label: string
  /** `undefined` is every interface. */
  readonly host: string | undefined
  readonly port: number
}

/** Reads an address as Go does. `undefined` means that no port is wanted. */
export function parseBindAddress(purpose: string, text: string | undefined): BindAddress | undefined {
  if (text === undefined || text === '0') return undefined
  const label = `the ${purpose} address ${JSON.stringify(text)}`
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([\w.-]*)):(\d{1,5})$/.exec(text) ?? []
  if (port === undefined || Number(port) > 65_535 || (bracketed !== undefined && !isIPv6(bracketed)))
    throw new InputError(`${label} is not valid: write HOST:PORT, :PORT or [IPv6]:PORT, or 0 for none`)
  return { label, host: bracketed ?? (plain || undefined), port: Number(port) }
}
