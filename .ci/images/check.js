// Builds our image and a new project's, and runs each as its Deployment says, against a real API server.
// It needs root and buildah. NODE_IMAGE names another base image than the Dockerfiles' own.
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { loadManifests, parseManifests } from '@purekube/adapter'
import { eventually, startApiServer } from '@purekube/testkit'
import { reportFailures, sh } from '../packages/project.js'
import { assertNoBuildTools } from '../packages/scaffold.js'
import { startPod } from './pod.js'

const NAMESPACE = 'ops'
const BASE = process.env.NODE_IMAGE === undefined ? '' : '--build-arg NODE_IMAGE="$NODE_IMAGE"'

async function checkImage({ project, buildFlags = '', controller, samples, reconciled }) {
  const image = `localhost/purekube-check:${process.pid}`
  const printed = async (command) => parseManifests(await sh(`npx purekube ${command}`, project))
  await sh(`buildah build ${BASE} ${buildFlags} -t ${image} .`, project)
  const server = await startApiServer({ crds: await printed(`crds ${controller}`), audit: true })
  try {
    await server.load(await loadManifests([resolve(project, samples)]))
    const installed = await server.load(
      await printed(`manifests ${controller} -n ${NAMESPACE} --image ${image}`),
    )
    await checkPod(
      server,
      installed.find(({ kind }) => kind === 'Deployment'),
      reconciled,
    )
    console.log(`${controller}: its image was built, and ran as its Deployment says`)
  } finally {
    await server.stop()
    await sh(`buildah rmi ${image}`, '.')
  }
}

async function checkPod(server, deployment, reconciled) {
  const { serviceAccountName, containers } = deployment.spec.template.spec
  const pod = await startPod(server, deployment)
  let exitStatus
  try {
    assertNoBuildTools(join(pod.root, 'app'))
    await eventually(async () => {
      for (const { httpGet } of [containers[0].livenessProbe, containers[0].readinessProbe])
        assert.equal((await pod.get(httpGet)).status, 200)
      await reconciled(server)
    })
    const metrics = await pod.get({ port: 'metrics', path: '/metrics' })
    assert.match(await metrics.text(), /^leader_election_master_status.* 1$/m)
    assert.match(pod.status(), /^Uid:\s+[1-9][^]*^CapEff:\s+0+$[^]*^NoNewPrivs:\s+1$/m)
  } catch (error) {
    throw new Error(`${error.message}\n${pod.log()}`, { cause: error })
  } finally {
    exitStatus = await pod.stop()
  }
  assert.equal(exitStatus, 0, pod.log())
  assert.doesNotMatch(pod.log(), /"level":"error"/)
  const account = `system:serviceaccount:${NAMESPACE}:${serviceAccountName}`
  const requests = (await server.requests()).filter(({ user }) => user === account)
  assert.ok(
    requests.some(({ verb }) => verb === 'patch'),
    `${account} wrote nothing`,
  )
  assert.deepEqual(
    requests.filter(({ code }) => code === 403),
    [],
  )
}

async function checkImages(scratch) {
  await checkImage({
    project: '.',
    buildFlags: '-f examples/Dockerfile --ignorefile examples/Dockerfile.dockerignore',
    controller: 'machine-api --config examples/config/machine-api.yaml',
    samples: 'examples/samples/machine-api.yaml',
    async reconciled(server) {
      const metadata = { namespace: 'openshift-machine-api', name: 'machine-api-controllers' }
      assert.ok(await server.get({ apiVersion: 'apps/v1', kind: 'Deployment', metadata }))
    },
  })

  await sh(`npx purekube init ${scratch} && cd ${scratch} && npm install && npm run build`, '.')
  await checkImage({
    project: scratch,
    controller: 'dist/operator.js',
    samples: 'samples',
    async reconciled(server) {
      const metadata = { namespace: 'default', name: 'sale' }
      const child = await server.get({ apiVersion: 'v1', kind: 'ConfigMap', metadata })
      assert.deepEqual(child?.data, { text: 'EVERYTHING MUST GO' })
    },
  })
}

const scratch = mkdtempSync(join(tmpdir(), 'purekube-images-'))
await reportFailures([checkImages(scratch)])
rmSync(scratch, { recursive: true, force: true })
