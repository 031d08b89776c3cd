// Reading and printing text safely, for the other purekube packages. Not public API.
export { InputError, messageOf } from '../engine/errors.js'
export { causeOf, parseJson } from '../runtime/text/messages.js'
export { printable } from '../runtime/text/printable.js'
export { readTextFile } from '../runtime/text/read.js'
export { finishStderr } from '../runtime/telemetry/stderr.js'
export { toYaml } from '../tools/files/to-yaml.js'
