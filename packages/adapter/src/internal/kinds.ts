// The generator of the built-in kinds, for the script that runs it and the test of its output. Not public API.
export { builtInModules } from '../tools/kinds/built-in.js'
