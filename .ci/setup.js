// Installs and builds whatever is missing or outdated, so that every npm script works in a new clone.
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] })

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm ci --include=dev --no-audit --no-fund --loglevel=error')
}
run('npm run -s build')
