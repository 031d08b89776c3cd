// Finding the controllers of a module, for the other purekube packages. Not public API.
export { importControllers, type Module } from '../tools/files/modules.js'
