import { createRequire } from 'node:module'
import { InputError } from '@purekube/adapter/internal/text'

/** The test kit is no peer dependency, since npm would then keep it in a production install, even as an optional one. */
export function requireTestKit(verb: string): void {
  try {
    createRequire(import.meta.url).resolve('@purekube/testkit/package.json')
  } catch (cause) {
    throw new InputError(`${verb} needs @purekube/testkit, which is not installed here`, { cause })
  }
}
