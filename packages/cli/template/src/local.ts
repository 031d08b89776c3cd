// Runs the operator on a real API server of its own, on loopback, until Ctrl-C.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { crds, loadManifests } from '@purekube/adapter'
import { startApiServer } from '@purekube/testkit'
import { banners } from './operator.js'

console.log('Starting etcd and kube-apiserver. The first time, they are downloaded.')
// Nothing runs beside them. Add `workloads: true` to have garbage collected, namespaces deleted and Deployments
// rolled out. That needs kube-controller-manager, which is downloaded only if micromamba or conda is installed.
const server = await startApiServer({ crds: crds(banners) })
await server.load(await loadManifests(['samples']))
console.log(`The samples are loaded. For kubectl:\n\n  export KUBECONFIG=${server.kubeconfig}\n`)

const args = ['run', 'dist/operator.js', '--kubeconfig', server.kubeconfig, ...process.argv.slice(2)]
// Detached, so that a Ctrl-C reaches it once, from here. A second signal would cut its shutdown short.
const operator = spawn('purekube', args, { stdio: 'inherit', detached: true })
const stop = (): void => {
  if (!operator.killed) operator.kill()
}
process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop)
await once(operator, 'exit')
await server.stop()
process.exitCode = operator.exitCode ?? 1
