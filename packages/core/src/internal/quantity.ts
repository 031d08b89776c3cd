// Parsing and spelling quantities, for the other purekube packages. Not public API.
export { divideUp, formatQuantity, parseQuantity, type Amount } from '../kubernetes/quantity.js'
