import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds, loadKubeConfig, manifests, plan, type Handler, type RunOptions } from '@purekube/adapter'
import { isWrite } from '@purekube/adapter/internal/plans'
import { controller, controllerReference, ensure, flatten, get, kind, manages, reads } from '@purekube/core'
import type { JsonObject, Kind, Manifest, Runnable, Scope } from '@purekube/core'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { machineApi } from '@purekube/core/machine-api'
import { machineAttachments } from '@purekube/core/machine-attachments'
import { onboarding } from '@purekube/core/onboarding'
import { providerId } from '@purekube/core/provider-id'
import { eventually, startApiServer, type Model, type RealApiServer, type World } from '@purekube/testkit'
import { onboardingModels } from '@purekube/testkit/onboarding'
import { loadSample, samplePath, startController, writesBy } from '@purekube/e2e/cluster'
import { write } from '@purekube/e2e/loopback'
import { Dns, Service, Site } from '../../../../examples/site-operator/kinds.js'
import { sites } from '../../../../examples/site-operator/operator.js'
import { gallery } from './gallery.js'

const namespace = 'operators'

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({
    audit: true,
    admissionPlugins: ['OwnerReferencesPermissionEnforcement'],
    crds: crds([endpointSlices, machineAttachments, ...OWNING.map(({ controller }) => controller)]),
  })
  // The plugin looks for new kinds of owner only every 30 seconds.
  await server.restart()
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' }
  await server.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } })
})
afterAll(() => server.stop())

/** Creates the objects, refusing unknown fields, and tries their Pod at the restricted level. */
async function apply(objects: Manifest[]) {
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object
    const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : ''
    const path = `${apiVersion === 'v1' ? '/api' : '/apis'}/${apiVersion}${scope}/${kind.toLowerCase()}s`
    expect(await server.request('POST', `${path}?fieldValidation=Strict`, object)).toMatchObject({
      code: 201,
    })
  }
  const { spec } = (objects.at(-1)?.spec as JsonObject).template as { spec: JsonObject }
  const admit = (spec: JsonObject) =>
    server.request('POST', `/api/v1/namespaces/${namespace}/pods?dryRun=All`, {
      metadata: { name: 'p' },
      spec,
    })
  expect(await admit(spec)).toMatchObject({ code: 201 })
  expect(await admit({ ...spec, securityContext: {} })).toMatchObject({ code: 403 })
}

async function serviceAccount(name: string) {
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`
  const { token } = (await server.request('POST', path, { spec: {} })).body.status as { token: string }
  return { ...(await loadKubeConfig({ file: server.kubeconfig })), getCurrentUser: () => ({ token }) }
}

/** The models' time runs fast, so that a test server is built in moments. */
function handlersFor(models: readonly Model[], world: World): Handler[] {
  const start = Date.now()
  return models.map((model) => {
    const state = model.initial(world, { now: start })
    return {
      system: model.system,
      perform: async (name, input) =>
        model.perform(state, name, input, { now: start + (Date.now() - start) * 100 }),
    }
  })
}

interface Case {
  readonly controller: Runnable
  readonly settings?: object
  readonly models?: readonly Model[]
  readonly watchNamespaces?: string[]
  /** Writes that its sample calls for. */
  readonly writes: string[]
}

const CASES: Case[] = [
  {
    controller: endpointSlices,
    watchNamespaces: ['clusters-demo'],
    writes: ['create endpointslices', 'delete endpointslices'],
  },
  {
    controller: machineAttachments,
    writes: ['create networkinterfaces', 'delete volumes', 'patch machines/status'],
  },
  { controller: providerId, writes: ['patch kkmachines', 'patch inventories/status'] },
  {
    controller: machineApi,
    settings: { imagesFile: samplePath('../config/images.json'), releaseVersion: '4.22.0' },
    writes: [
      'create deployments',
      'create clusteroperators',
      'patch clusteroperators/status',
      'create events',
    ],
  },
  {
    controller: onboarding,
    settings: { waitSeconds: 0.2 },
    models: onboardingModels,
    writes: ['patch hypervisors/status'],
  },
]

test.each(CASES)('$controller.name converges under its generated RBAC', async (given) => {
  const { controller, settings = {}, models = [], watchNamespaces } = given
  const config: RunOptions['config'] = { [controller.name]: settings }
  const name = `purekube-${controller.name}`
  const user = `system:serviceaccount:${namespace}:${name}`
  await server.installCrds(crds(controller, { config }))
  const objects = await server.load(await loadSample(controller.name))
  const deployed = manifests(controller, { namespace, image: 'purekube:test', config, watchNamespaces })
  await apply(deployed)
  await awaitBindings(user, deployed)

  const options = {
    config,
    namespaces: watchNamespaces,
    handlers: handlersFor(models, { objects, settings }),
  }
  const main = await serviceAccount(name)
  const running = await startController(server, controller, {
    ...options,
    clusters: { main },
    leaderElection: { namespace },
  })
  try {
    await eventually(async () => {
      const landed = (await writesBy(server, user)).filter(({ code }) => code < 300)
      const writes = landed.map(
        ({ verb, resource, subresource }) => `${verb} ${[resource, subresource].filter(Boolean).join('/')}`,
      )
      expect(writes).toEqual(expect.arrayContaining([...given.writes, 'create leases']))
      const left = await plan(controller, { ...options, clusters: { main } })
      const owed = left.filter(
        ({ actions }) => !actions || flatten(actions).some((one) => isWrite(one) || one.type === 'call'),
      )
      expect(owed).toEqual([])
    })
  } finally {
    await running.stop()
  }
  expect((await server.requests()).filter((one) => one.user === user && one.code === 403)).toEqual([])
  expect(running.logs.at(-1)).toMatchObject({ msg: 'released the lease' })
})

const ConfigMap = kind({ apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', scope: 'Namespaced' })

/** As in the README: one ConfigMap for each object. */
function owning(name: string, scope: Scope) {
  const Owner = kind({
    apiVersion: 'owners.example.com/v1',
    kind: name,
    plural: `${name.toLowerCase()}s`,
    scope,
  })
  const definition = controller({
    name: Owner.plural,
    for: Owner,
    uses: () => [reads(Owner), manages(ConfigMap, { namespaces: ['default'] })],
    *observe({ name }) {
      const id = { namespace: 'default', name }
      return { id, owner: yield* get(Owner, id), child: yield* get(ConfigMap, id) }
    },
    reconcile: ({ id, owner, child }) =>
      owner
        ? ensure(ConfigMap, child, {
            metadata: { ...id, ownerReferences: [controllerReference(Owner, owner)] },
          })
        : [],
  })
  return { controller: definition as Runnable, Owner, Child: ConfigMap as Kind, spec: {} }
}

const OWNING = [
  owning('Tenant', 'Namespaced'),
  owning('Region', 'Cluster'),
  {
    controller: sites,
    Owner: Site,
    Child: Service,
    spec: { host: 'a.example.com', image: 'web', replicas: 1 },
  },
]

test.each(OWNING)('$controller.name can own a child, and adopt it again', async (given) => {
  const { controller, Owner, Child, spec } = given
  const name = `purekube-${controller.name}`
  const deployed = manifests(controller, { namespace, image: 'purekube:test' })
  await apply(deployed)
  await awaitBindings(`system:serviceaccount:${namespace}:${name}`, deployed)
  const idOf = ({ apiVersion, kind, scope }: Kind) => ({
    apiVersion,
    kind,
    metadata: { name, ...(scope === 'Namespaced' && { namespace: 'default' }) },
  })
  const { uid } = (await server.create({ ...idOf(Owner), spec })).metadata
  const running = await startController(server, controller, {
    clusters: { main: await serviceAccount(name) },
    handlers: [{ system: Dns, perform: async () => null }],
  })
  const isOwned = async () =>
    expect((await server.get(idOf(Child)))?.metadata.ownerReferences).toMatchObject([
      { uid, blockOwnerDeletion: true },
    ])
  try {
    await eventually(isOwned, { timeoutSeconds: 10 })
    await server.patch(idOf(Child), { metadata: { ownerReferences: null } })
    await eventually(isOwned, { timeoutSeconds: 10 })
  } finally {
    await running.stop()
  }
})

test('only a controller that can make children for its keys may update their finalizers', () => {
  const granted = CASES.flatMap(({ controller, settings = {} }) =>
    manifests(controller, { namespace, image: 'purekube:test', config: { [controller.name]: settings } })
      .flatMap(({ rules = [] }) => rules as { resources: string[]; verbs: string[] }[])
      .filter(({ resources }) => resources.join().endsWith('/finalizers'))
      .map(({ resources, verbs }) => `${controller.name}: ${verbs} ${resources}`),
  )
  expect(granted).toEqual([
    'endpoint-slices: update virtualmachines/finalizers',
    'machine-attachments: update machines/finalizers',
  ])
})

/** The authorizer learns of roles through a cache of its own. */
async function awaitBindings(user: string, objects: Manifest[]) {
  for (const { metadata, rules } of objects.filter((object) => 'rules' in object)) {
    const [{ apiGroups, resources, verbs, resourceNames }] = rules as [Record<string, string[]>]
    const resourceAttributes = {
      namespace: metadata.namespace,
      group: apiGroups?.[0],
      resource: resources?.[0],
      verb: verbs?.[0],
      name: resourceNames?.[0],
    }
    await eventually(async () => {
      const review = await server.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', {
        spec: { user, resourceAttributes },
      })
      expect(review.body.status).toMatchObject({ allowed: true })
    })
  }
}

test('the server accepts manifests that use every option', () =>
  apply(
    manifests(gallery(), {
      namespace,
      image: 'gallery:test',
      name: '1st',
      config: { gallery: { files: [write('..odd name', 'text')] } },
      watchNamespaces: ['default'],
      env: { GALLERY_TOKEN: '$(x)' },
      envSecret: 'cloud.env',
      secretMounts: { 'cloud.files': '/etc/openstack' },
      clusters: { infra: 'infra.access' },
    }),
  ))
