// The HTTP client, for the other purekube packages. Not public API.
export { connect, type Connection } from '../runtime/http/connect.js'
