// Stands in for a kubelet: starts the container of a Deployment from an image that buildah has. It needs root.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { sh } from '../packages/project.js'

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount'

// In a mount namespace of its own: the image as a read-only root, and no way to gain privileges.
const ENTER = `root=$1; shift
mount --bind "$root" "$root" && mount -o remount,bind,ro "$root"
mount -t proc proc "$root/proc" && mount --rbind /dev "$root/dev"
exec setpriv --no-new-privs unshare --root "$root" "$@"`

/** Starts one replica. It shares this machine's network, so its ports move to free ones on loopback. */
export async function startPod(server, deployment) {
  const { namespace } = deployment.metadata
  const { spec } = deployment.spec.template
  const [container] = spec.containers
  const name = (await sh(`buildah from --pull-never ${container.image}`, '.')).trim()
  const root = (await sh(`buildah mount ${name}`, '.')).trim()
  const { config } = JSON.parse(await sh(`buildah inspect ${name}`, '.')).OCIv1
  assert.match(config.User, /^[1-9]\d*:\d+$/, 'runAsNonRoot needs a numeric user other than root')

  const files = {
    ...(await credentials(server, namespace, spec)),
    ...(await mountedFiles(server, namespace, spec)),
  }
  for (const [path, content] of Object.entries(files)) await writeInside(root, path, content)

  const ports = {}
  let { args } = container
  for (const { name, containerPort } of container.ports) {
    ports[name] = await freePort()
    args = args.map((arg) => (arg === `:${containerPort}` ? `127.0.0.1:${ports[name]}` : arg))
  }
  const { hostname, port } = new URL(server.url)
  const env = [
    ...config.Env,
    ...(container.env ?? []).map(({ name, value }) => `${name}=${value}`),
    `KUBERNETES_SERVICE_HOST=${hostname}`,
    `KUBERNETES_SERVICE_PORT=${port}`,
  ]
  const [uid, gid] = config.User.split(':')
  const identity = ['--wd', container.workingDir, '--setuid', uid, '--setgid', gid]
  const command = [...identity, 'env', '-i', ...env, ...container.command, ...args]
  const child = spawn('unshare', ['--mount', 'sh', '-ec', ENTER, 'sh', root, ...command])
  const closed = once(child, 'close')
  let log = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text))

  return {
    root,
    log: () => log,
    status: () => readFileSync(`/proc/${child.pid}/status`, 'utf8'),
    get: ({ port, path }) => fetch(`http://127.0.0.1:${ports[port]}${path}`),
    /** Sends SIGTERM, and gives the exit status. */
    async stop() {
      child.kill()
      await closed
      await sh(`buildah rm ${name}`, '.')
      return child.exitCode
    },
  }
}

async function credentials(server, namespace, { serviceAccountName }) {
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${serviceAccountName}/token`
  const { body } = await server.request('POST', path, {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'TokenRequest',
  })
  const [{ cluster }] = JSON.parse(readFileSync(server.kubeconfig, 'utf8')).clusters
  return {
    [`${SERVICE_ACCOUNT}/token`]: body.status.token,
    [`${SERVICE_ACCOUNT}/namespace`]: namespace,
    [`${SERVICE_ACCOUNT}/ca.crt`]: Buffer.from(cluster['certificate-authority-data'], 'base64'),
  }
}

async function mountedFiles(server, namespace, { containers: [{ volumeMounts = [] }], volumes }) {
  const files = {}
  for (const { name, mountPath, subPath } of volumeMounts) {
    const { configMap } = volumes.find((volume) => volume.name === name)
    const metadata = { namespace, name: configMap.name }
    files[mountPath] = (await server.get({ apiVersion: 'v1', kind: 'ConfigMap', metadata })).data[subPath]
  }
  return files
}

/** A link in the image, such as /var/run, must be followed inside it, or the file would land on this machine. */
async function writeInside(root, path, content) {
  const resolved = join(root, (await sh(`chroot ${root} realpath -m '${path}'`, '.')).trim())
  mkdirSync(dirname(resolved), { recursive: true })
  writeFileSync(resolved, content)
}

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1')
  await once(listener, 'listening')
  const { port } = listener.address()
  await once(listener.close(), 'close')
  return port
}
