import type { Manifest, Use } from '@purekube/core'
import { webhooksOf } from '../../engine/loop.js'
import { isDefaultShard } from '../../engine/scheduling/keys.js'
import { defaultName } from '../../runtime/options/names.js'
import type { Runnables } from '../../runtime/options/common.js'
import { shardName, shardSelector } from '../../runtime/options/shard.js'
import { vetOptions } from '../../runtime/options/signature.js'
import { deployment } from './deployment.js'
import { checkManifestsOptions, MANIFESTS, type ManifestsOptions } from './options.js'
import { ownerGrants } from './owner-grants.js'
import { leasePermissions, permissionsFor, turnPermissions } from './permissions.js'
import { rbac } from './rbac.js'
import { captureSettings } from './settings.js'
import { webhookConfigurations } from './webhook-configurations.js'
import { certificates, serviceEndpoint, webhookName, webhookService } from './webhook-service.js'

/**
 * What it takes to run controllers in a cluster: a ServiceAccount, the RBAC that their `uses` call for, a ConfigMap
 * with the settings and the files that `resolve` reads, and a Deployment. Webhooks add a Service, certificates
 * and their configurations. Bad input throws an `InputError`.
 */
export function manifests(controllers: Runnables, options: ManifestsOptions): Manifest[] {
  vetOptions('manifests', options, MANIFESTS)
  const settings = captureSettings(controllers, options)
  const { loops, files } = settings
  checkManifestsOptions(loops, options)
  const {
    namespace,
    name: baseName = defaultName(loops),
    watchNamespaces,
    clusters = {},
    forCluster = 'main',
  } = options
  const shard = shardSelector(options.shard, loops)
  const name = shardName(baseName, shard)
  const labels = { 'app.kubernetes.io/name': 'purekube', 'app.kubernetes.io/instance': name }
  const identity = { name, namespace, labels }

  const homeOf = (use: Use): string => {
    const cluster = use.type === 'kind' ? use.kind.cluster : use.type === 'grant' ? use.cluster : undefined
    return cluster !== undefined && Object.hasOwn(clusters, cluster) ? cluster : 'main'
  }
  const uses = loops
    .flatMap((loop) => [...loop.uses, ...ownerGrants(loop)])
    .filter((use) => homeOf(use) === forCluster)
  const permissions = permissionsFor(uses, watchNamespaces)
  if (forCluster !== 'main') return rbac(identity, permissions)

  const data = Object.fromEntries(files.map(({ key, content }) => [key, content]))
  const lease = shardName(options.leaseName ?? baseName, shard)
  const leases = [...leasePermissions(namespace, lease), ...(shard ? turnPermissions(namespace, lease) : [])]
  const common = [
    ...rbac(identity, [...permissions, ...leases]),
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: identity, data },
  ]
  const { admissions, conversions } = webhooksOf(loops)
  // Webhooks see every object, so one shard serves them.
  if (admissions.length + conversions.length === 0 || !isDefaultShard(shard))
    return [...common, deployment(identity, baseName, settings)]
  const { webhookSecret, webhookCa } = options
  return [
    ...common,
    ...(webhookSecret === undefined ? certificates(identity) : []),
    webhookService(identity),
    deployment(identity, baseName, settings, webhookSecret ?? webhookName(name)),
    // They lie outside the namespace, where the name alone could belong to another.
    ...webhookConfigurations(
      admissions,
      { name: `${name}.${namespace}`, labels },
      serviceEndpoint(identity, webhookCa),
    ),
  ]
}
