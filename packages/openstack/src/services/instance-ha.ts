import { handle, type Handler } from '@purekube/adapter'
import { instanceHa } from '@purekube/core/onboarding'
import { send } from '../client/http.js'
import { expectStatus } from '../client/replies.js'

/** The service is no part of OpenStack: it gets no token, and none of the cloud's TLS settings. */
export const instanceHaHandler = (timeoutSeconds: number): Handler =>
  handle(instanceHa, {
    async enableHa({ url }, { signal }) {
      expectStatus(
        await send({ method: 'POST', url, body: { enabled: true } }, { timeoutSeconds }, signal),
        200,
      )
    },
  })
