// The HTTP client, for the other purekube packages. Not public API.
export { connect, type Connection } from '../runtime/http/connect.js'
export { HttpClient, type HttpResponse } from '../runtime/http/client.js'
