// Runs the operator on a real API server of its own, on loopback, until Ctrl-C.
import { execFileSync, spawn } from 'node:child_process'
import { loadManifests, parseManifests } from '@purekube/adapter'
import { startApiServer } from '@purekube/testkit'

const OPERATOR = 'dist/operator.js'

const crds = parseManifests(execFileSync('purekube', ['crds', OPERATOR], { encoding: 'utf8' }))
console.log('Starting etcd and kube-apiserver. The first time, they are downloaded.')
// Nothing runs beside them. Add `workloads: true` to have garbage collected, namespaces deleted and Deployments
// rolled out. That needs kube-controller-manager, which is downloaded only if micromamba or conda is installed.
const server = await startApiServer({ crds })
await server.load(await loadManifests(['samples']))
console.log(`The samples are loaded. For kubectl:\n\n  export KUBECONFIG=${server.kubeconfig}\n`)

const args = ['run', OPERATOR, '--kubeconfig', server.kubeconfig, ...process.argv.slice(2)]
// Detached, so that a Ctrl-C reaches it once, from here. A second signal would cut its shutdown short.
const operator = spawn('purekube', args, { stdio: 'inherit', detached: true })
console.log(`The operator is process ${operator.pid}. If you end it, the server stays.`)
const ended = new Promise((resolve) => operator.once('exit', resolve))
const tellOfEnd = (): void =>
  console.log(`The operator has ended. To start it again: npx purekube ${args.join(' ')}`)
operator.once('exit', tellOfEnd)

// The server's processes do not keep this one alive.
const keepAlive = setInterval(() => undefined, 3_600_000)
await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve))
operator.off('exit', tellOfEnd).kill()
await ended
await server.stop()
clearInterval(keepAlive)
