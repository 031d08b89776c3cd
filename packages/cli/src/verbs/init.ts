import { resolve } from 'node:path'
import { printable } from '@purekube/adapter/internal/text'
import { print } from '../output.js'
import { templateFiles } from '../scaffold/template.js'
import { vendoredPackages } from '../scaffold/vendor.js'
import { writeProject } from '../scaffold/write.js'

const NEXT = `
  npm install
  npm test        # against crashes and stale caches, in memory
  npm start       # on the samples, in memory
  npm run local   # on a real API server, on loopback

The controller is src/operator.ts. README.md says how to deploy it.
`

export async function initVerb(directory: string): Promise<boolean> {
  writeProject(directory, [...(await templateFiles(directory)), ...(await vendoredPackages())])
  await print(`Wrote an operator in ${printable(resolve(directory))}. In that folder, run:\n${NEXT}`)
  return true
}
