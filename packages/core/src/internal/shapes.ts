// What can be derived from a codec, for the other purekube packages. Not public API.
export { decodeStrictly } from '../codec/decode.js'
export { formatPath, project } from '../codec/project.js'
export { accepts, shapeOf, type Shape } from '../codec/shape.js'
export { deriveCrds } from '../kubernetes/crd.js'
