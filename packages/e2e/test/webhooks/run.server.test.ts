import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds, manifests } from '@purekube/adapter'
import { webhookConfigurations, withConversions } from '@purekube/adapter/internal/webhooks'
import { spawnCli, startController } from '@purekube/e2e/cluster'
import { authority, certificate, directory, write } from '@purekube/e2e/loopback'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { caches, rules, secrets, versions } from './operator.js'

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ webhooks: true })
})
afterAll(() => server.stop())

/** As the kubelet updates a mounted Secret. */
function mount(generation, { cert, key }) {
  mkdirSync(join(directory, generation))
  writeFileSync(join(directory, generation, 'tls.crt'), cert)
  writeFileSync(join(directory, generation, 'tls.key'), key)
  symlinkSync(generation, join(directory, '..next'))
  renameSync(join(directory, '..next'), join(directory, '..data'))
}

test('the server accepts what manifests and crds print', async () => {
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' }
  await server.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'ops', labels } })
  const where = { namespace: 'ops', webhookCa: authority.cert }
  const own = manifests(caches, { ...where, image: 'example.com/caches:1', webhookSecret: 'tls' })
  const managed = manifests(caches, { namespace: 'ops', image: 'example.com/caches:1' })
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    ...own.find(({ kind }) => kind === 'Deployment').spec.template,
  }
  const objects = [
    ...own,
    ...managed.filter(({ apiVersion }) => apiVersion !== 'cert-manager.io/v1'),
    ...crds(caches, where),
    ...crds(caches, { namespace: 'ops' }),
    { ...pod, metadata: { name: 'p', namespace: 'ops' } },
  ]
  // In a dry run no webhook is registered, and no Service comes to exist.
  for (const object of objects.filter(({ kind }) => !kind.endsWith('Binding'))) {
    const { apiVersion, kind, metadata } = object
    const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : ''
    const path = `${apiVersion === 'v1' ? '/api' : '/apis'}/${apiVersion}${scope}/${kind.toLowerCase()}s`
    const { code, body } = await server.request('POST', `${path}?fieldValidation=Strict&dryRun=All`, object)
    expect(code === 201 || body.message).toBe(true)
  }
})

test('a standby is ready before its caches, answers, and follows its certificate', async () => {
  const [first, second] = [await certificate('first'), await certificate('second')]
  mount('..1', first)
  for (const name of ['tls.crt', 'tls.key']) symlinkSync(`..data/${name}`, join(directory, name))
  await server.create({
    apiVersion: 'coordination.k8s.io/v1',
    kind: 'Lease',
    metadata: { name: 'taken', namespace: 'default' },
    spec: { holderIdentity: 'another', leaseDurationSeconds: 3600 },
  })
  const running = await startController(server, caches, {
    webhooks: { host: '127.0.0.1', port: 0, certPath: directory },
    leaderElection: { name: 'taken', namespace: 'default' },
    healthProbeBindAddress: '127.0.0.1:0',
    metricsBindAddress: '127.0.0.1:0',
  })
  const logged = (msg) =>
    eventually(() => {
      const line = running.logs.find((one) => one.msg === msg)
      expect(line).toBeDefined()
      return line
    })
  try {
    const [{ address }, { port }] = [await logged('serving'), await logged('serving webhooks')]
    // There is no CRD yet, so no cache can have synced.
    expect((await fetch(`http://${address}/readyz`)).status).toBe(200)

    const trusting = ({ cert }) => ({
      clientConfig: (path) => ({ url: `https://127.0.0.1:${port}${path}`, caBundle: btoa(cert) }),
    })
    await server.installCrds(withConversions(crds(caches, { namespace: 'ops' }), [versions], trusting(first)))
    await running.ready
    const [, validating] = webhookConfigurations([rules, secrets], { name: 'caches' }, trusting(first))
    const registered = await server.create(validating!)
    const secret = { metadata: { name: 's' }, stringData: { password: 'hunter2' } }
    const attempt = async () =>
      (await server.request('POST', '/api/v1/namespaces/default/secrets?dryRun=All', secret)).body.message
    await eventually(async () => expect(await attempt()).toContain('denied the request'))

    mount('..2', { cert: second.cert, key: first.key })
    expect((await logged('keeping the last webhook certificate')).error).toContain('is not the key of')
    expect(await attempt()).toContain('denied the request')
    const [, rotated] = webhookConfigurations([rules, secrets], { name: 'caches' }, trusting(second))
    await server.patch(registered, { webhooks: rotated!.webhooks })
    await eventually(async () => expect(await attempt()).toContain('x509'))
    mount('..3', second)
    await eventually(async () => expect(await attempt()).toContain('denied the request'))

    const metrics = await (await fetch(`http://${address}/metrics`)).text()
    expect(metrics).toContain('leader_election_master_status{name="taken"} 0')
    expect(metrics).toContain(
      'controller_runtime_webhook_requests_in_flight{webhook="/validate--v1-secret"} 0',
    )
    for (const name of [
      'controller_runtime_webhook_requests_total{webhook="/validate--v1-secret",code="200"}',
      'controller_runtime_webhook_latency_seconds_count{webhook="/validate--v1-secret"}',
      'controller_runtime_webhook_panics_total',
      'certwatcher_read_certificate_errors_total',
    ])
      expect(metrics).toMatch(new RegExp(`^${name} [1-9]`, 'm'))
    expect(await logged('a webhook failed')).toMatchObject({ webhook: '/validate--v1-secret' })
    expect(JSON.stringify(running.logs)).not.toMatch(/hunter2|aHVudGVyMg/)
  } finally {
    await running.stop()
  }
})

test('without a certificate, run ends and says what to give', async () => {
  const running = await startController(server, caches, { webhooks: { certPath: join(directory, 'none') } })
  await expect(running.done).rejects.toThrow(/^cannot serve webhooks: .*none\/tls.crt.*port -1/)
})

test('the command serves with the files that its flags name', async () => {
  const module = write(
    'policy.mjs',
    `import { admission, kind, webhooks } from '${new URL('../../../core/dist/index.js', import.meta.url)}'
    const Pod = kind({ apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced' })
    export default webhooks('policy', [admission({ for: Pod, validate: () => [] })])`,
  )
  const { output, kill } = spawnCli([
    ...['run', module, '--kubeconfig', server.kubeconfig],
    ...['--webhook-host', '127.0.0.1', '--webhook-port', '0', '--webhook-cert-path', directory],
    ...['--webhook-cert-name', 'api.test.crt', '--webhook-cert-key', 'api.test.key'],
  ])
  try {
    await eventually(() => expect(output.stderr).toContain('caches synced'))
    expect(output.stderr).toContain('"paths":["/validate--v1-pod"]')
  } finally {
    expect((await kill('SIGTERM')).status).toBe(0)
  }
})
