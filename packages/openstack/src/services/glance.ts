import { optional, struct } from '@purekube/core'
import * as t from 'io-ts'
import { allPages } from '../client/pages.js'
import { bodyOf } from '../client/replies.js'
import type { Session } from '../client/session.js'
import type { Cloud } from './nova.js'

const image = struct({ id: t.string, owner: optional(t.string), visibility: optional(t.string) })
const imagePage = struct({ images: t.array(image), next: optional(t.string) })

export const imageOperations = (test: Session): Pick<Cloud, 'images'> => ({
  // An admin gets the images of all projects, and any tenant may give one this name. Only admins make one public.
  async images({ name }, { signal }) {
    const project = await test.projectId(signal)
    const all = await allPages({ name, status: 'active' }, async (query) => {
      const reply = await test.call({ service: 'image', method: 'GET', path: `/images${query}` }, signal)
      const { images, next } = bodyOf(reply, imagePage)
      return { items: images, next }
    })
    const trusted: { id: string }[] = []
    for (const { id, owner, visibility } of all) {
      if (owner === project || visibility === 'public') trusted.push({ id })
      else if (visibility === 'shared' && (await isAccepted(test, id, project, signal))) trusted.push({ id })
    }
    return trusted
  },
})

/** Whether an image was shared with a project, and that project has agreed. */
async function isAccepted(test: Session, id: string, project: string, signal: AbortSignal): Promise<boolean> {
  const path = `/images/${encodeURIComponent(id)}/members/${encodeURIComponent(project)}`
  const reply = await test.call({ service: 'image', method: 'GET', path }, signal)
  if (reply.status === 403 || reply.status === 404) return false
  return bodyOf(reply, struct({ status: t.string })).status === 'accepted'
}
