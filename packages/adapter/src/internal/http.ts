// The HTTP client, for the other purekube packages. Not public API.
export { connect, type Connection } from '../runtime/http/connect.js'
export { HttpClient } from '../runtime/http/client.js'
export type { HttpResponse } from '../runtime/http/exchange.js'
