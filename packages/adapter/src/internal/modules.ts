// Finding the controllers of a module, for the other purekube packages. Not public API.
export { importControllers } from '../tools/files/modules.js'
