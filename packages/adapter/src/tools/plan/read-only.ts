import * as E from 'fp-ts/lib/Either.js'
import type { Handler } from '../../runtime/handlers.js'
import type { ApiServer } from '../../engine/ports/api-server.js'

/** Lets only gets and lists through. With no watch, every key is planned from the same lists. */
export const readOnlyServer = (server: ApiServer): ApiServer => ({
  send: (request, purpose) =>
    request.verb === 'get' || request.verb === 'list'
      ? server.send(request, purpose)
      : () => Promise.resolve(E.left({ type: 'network', message: `a plan does not ${request.verb}` })),
  watch: () => () => undefined,
})

/** Lets only queries through. */
export const readOnlyHandler = (handler: Handler): Handler => ({
  system: handler.system,
  perform: (name, input, context) =>
    Object.hasOwn(handler.system.queries, name)
      ? handler.perform(name, input, context)
      : Promise.reject(new Error(`${name} is no query of ${handler.system.name}`)),
})
