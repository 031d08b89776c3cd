import { optional, struct } from '@purekube/core'
import * as t from 'io-ts'
import { allPages } from '../client/pages.js'
import { bodyOf } from '../client/replies.js'
import type { Session } from '../client/session.js'
import type { Cloud } from './nova.js'

const imagePage = struct({ images: t.array(struct({ id: t.string })), next: optional(t.string) })

export const imageOperations = (test: Session): Pick<Cloud, 'images'> => ({
  images: ({ name }, { signal }) =>
    allPages({ name, status: 'active' }, async (query) => {
      const reply = await test.call({ service: 'image', method: 'GET', path: `/images${query}` }, signal)
      const { images, next } = bodyOf(reply, imagePage)
      return { items: images, next }
    }),
})
