// Installs and builds whatever is missing or outdated, so that every npm script works in a new clone.
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
const installed = modified('node_modules/.package-lock.json') >= modified('package-lock.json')

// Installing also builds, through the "prepare" script.
execSync(installed ? 'npm run -s build' : 'npm ci --include=dev --no-audit --no-fund', {
  stdio: ['ignore', 2, 2],
})
