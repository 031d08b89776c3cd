// The module to give to the purekube command: the controller, and what carries out its outside call.
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { handle } from '@purekube/adapter'
import { Dns } from './kinds.js'

export { sites } from './operator.js'

// A real operator would call its DNS provider. This one keeps a file of one record for each Service.
const folder = process.env.SITE_RECORDS ?? 'site-records'

export const handlers = [
  handle(Dns, {
    async alias({ service, host }) {
      if (host === null) return rm(join(folder, service), { force: true })
      await mkdir(folder, { recursive: true })
      await writeFile(join(folder, service), `${host}. CNAME ${service}.cluster.local.\n`)
    },
  }),
]
