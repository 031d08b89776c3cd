import type { Manifest } from '@purekube/core'
import { eventually } from './eventually.js'
import type { ObjectClient } from './object-client.js'

type CrdSpec = {
  readonly group: string
  readonly names: { readonly kind: string }
  readonly versions: readonly { readonly name: string; readonly served: boolean }[]
}

type CrdStatus = {
  readonly conditions?: readonly { readonly type: string; readonly status: string }[] | null
}

/** Creates CRDs or updates their specs, and waits until each version is established and served. */
export async function installCrds(client: ObjectClient, crds: readonly Manifest[]): Promise<void> {
  await Promise.all(crds.map((crd) => install(client, crd)))
  client.forgetDiscovery()
}

async function install(client: ObjectClient, crd: Manifest): Promise<void> {
  if (crd.kind !== 'CustomResourceDefinition') {
    throw new Error(`${crd.kind} ${crd.metadata.name} is not a CustomResourceDefinition`)
  }
  if (await client.get(crd)) await client.patch(crd, { spec: crd.spec })
  else await client.create({ ...crd, metadata: { ...crd.metadata, resourceVersion: undefined } })

  const { group, names, versions } = crd.spec as CrdSpec
  await eventually(async () => {
    const conditions = ((await client.get(crd))?.status as CrdStatus | undefined)?.conditions
    if (!conditions?.some(({ type, status }) => type === 'Established' && status === 'True')) {
      throw new Error(`The CRD ${crd.metadata.name} is not established: ${JSON.stringify(conditions)}`)
    }
    for (const { name, served } of versions) {
      if (served) await client.list({ apiVersion: `${group}/${name}`, kind: names.kind })
    }
  })
}
