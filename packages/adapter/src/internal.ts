// Shared with the other purekube packages, which pin this exact version. Not public API.
export * from './ports/api-server.js'
export * from './ports/clock.js'
export { printable } from './files/printable.js'
export { readTextFile } from './files/read.js'
export { toYaml } from './files/to-yaml.js'
export { connect, type Connection, type ConnectOptions } from './http/connect.js'
