import { struct } from '@purekube/core'
import * as t from 'io-ts'
import { allPages, links, nextLink } from '../client/pages.js'
import { bodyOf } from '../client/replies.js'
import type { Session } from '../client/session.js'
import type { Cloud } from './nova.js'

const networkPage = struct({ networks: t.array(struct({ id: t.string })), networks_links: links })

export const networkOperations = (test: Session): Pick<Cloud, 'networks'> => ({
  // Without the project, an admin gets the networks of all projects.
  networks: async (_, { signal }) =>
    allPages({ shared: 'false', project_id: await test.projectId(signal) }, async (query) => {
      const reply = await test.call({ service: 'network', method: 'GET', path: `/networks${query}` }, signal)
      const page = bodyOf(reply, networkPage)
      return { items: page.networks, next: nextLink(page.networks_links) }
    }),
})
