// Under jest, each use of a global such as `Object` leaves the compiled code to ask a proxy. A `const` of the same name at
// the top of the context is found first, and costs nothing. Globals that tests or laws replace, such as `Date`, stay as they are.
import { runInContext } from 'node:vm'
import { TestEnvironment } from 'jest-environment-node'

const NEVER_REPLACED = [
  ...[
    'Array',
    'BigInt',
    'Boolean',
    'Error',
    'JSON',
    'Map',
    'Math',
    'Number',
    'Object',
    'Promise',
    'Reflect',
    'RegExp',
  ],
  ...['Set', 'String', 'Symbol', 'Uint8Array', 'Uint32Array', 'WeakMap', 'WeakSet', 'parseInt'],
]

export default class extends TestEnvironment {
  constructor(config, context) {
    super(config, context)
    runInContext(`const { ${NEVER_REPLACED.join()} } = globalThis`, this.context)
  }
}
