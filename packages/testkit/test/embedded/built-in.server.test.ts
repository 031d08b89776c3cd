import { afterAll, beforeAll, describe, expect, test } from '@jest/globals'
import { applyMergePatch, type JsonObject, type Manifest } from '@purekube/core'
import { builtInKind } from '@purekube/core/internal/schemas'
import { eventually, startApiServer } from '@purekube/testkit'
import { CASES } from './built-in-cases.js'
import { chance } from './contents.js'
import { Twins } from './twins.js'

const uidOf = (outcome: unknown) => (outcome as { body?: Manifest }).body?.metadata.uid

/** A Job's labels hold its uid, and a gated Pod's condition holds the time. */
class LenientTwins extends Twins {
  override expectSame(ours: unknown, theirs: unknown, context: unknown) {
    const comparable = (outcome: unknown) =>
      JSON.parse(JSON.stringify(outcome), (name, value) => {
        if (name.endsWith('controller-uid') && value === uidOf(outcome)) return 'its own uid'
        return name === 'lastTransitionTime' && value ? 'a time' : value
      })
    super.expectSame(comparable(ours), comparable(theirs), context)
  }
}

let twins: Twins
beforeAll(async () => {
  twins = new LenientTwins(await startApiServer())
})
afterAll(() => twins.real.stop())

let count = 0
const merged = (...patches: JsonObject[]) =>
  patches.reduce((sum, one) => applyMergePatch(sum, one) as JsonObject)

async function create(apiVersion: string, kind: string, ...contents: JsonObject[]) {
  const { plural, scope } = builtInKind(apiVersion, kind)!
  const at = { apiVersion, plural, namespace: scope === 'Cluster' ? undefined : 'default' }
  const body = merged({ metadata: { name: `object-${++count}` } }, ...contents)
  const { name } = body.metadata as { name: string }
  const { code } = await twins.send({ ...at, verb: 'create', body })
  const patch = async (body: JsonObject, subresource?: 'status') =>
    (
      await twins.send({
        ...at,
        name,
        verb: 'patch',
        patchType: 'application/merge-patch+json',
        body,
        subresource,
      })
    ).code
  return { code, patch }
}

describe.each(CASES)('a $kind', ({ apiVersion, kind, base, creations, edits, status }) => {
  test.each(creations)('gets %i when created with %j', async (code, content) => {
    expect(await create(apiVersion, kind, base, content)).toMatchObject({ code })
  })

  test.each(edits)('gets %i when patched with %j', async (code, edit) => {
    const { patch } = await create(apiVersion, kind, base)
    expect(await patch(edit)).toBe(code)
  })

  test('fares alike under drawn mixtures of those, and of status writes', async () => {
    const { pick } = chance(20_260_102)
    const sound = creations.filter(([code, content]) => code === 200 && !content.metadata)
    for (let round = 0; round < 8; round++) {
      const { patch } = await create(apiVersion, kind, base, pick(...sound)[1], pick(...sound)[1])
      // A real server fills in some defaults only as it reads. The first write stores them, even if it changes nothing.
      await patch({ metadata: { annotations: { written: '' } } })
      for (let step = 0; step < 4; step++) await patch(pick(...edits, ...sound)[1])
      if (status) await patch({ status }, 'status')
    }
  })
})

test('a bound claim grows only in a class that allows it, and never shrinks below its capacity', async () => {
  const request = (storage: string) => ({ spec: { resources: { requests: { storage } } } })
  const bound = async (name: string, allowVolumeExpansion: boolean) => {
    await create('storage.k8s.io/v1', 'StorageClass', {
      metadata: { name },
      provisioner: 'example.com/disks',
      reclaimPolicy: 'Delete',
      volumeBindingMode: 'Immediate',
      allowVolumeExpansion,
    })
    const spec = { accessModes: ['ReadWriteOnce'], storageClassName: name }
    const { patch } = await create('v1', 'PersistentVolumeClaim', request('2Gi'), { spec })
    await patch({ status: { phase: 'Bound', capacity: { storage: '2Gi' } } }, 'status')
    const path = `/api/v1/namespaces/default/persistentvolumeclaims/object-${count}?dryRun=All`
    // Admission learns of the class a moment after it is stored.
    await eventually(async () =>
      expect(await twins.real.request('PATCH', path, request('3Gi'))).toMatchObject({
        code: allowVolumeExpansion ? 200 : 403,
      }),
    )
    return patch
  }
  const [fixed, growing] = [await bound('fixed', false), await bound('growing', true)]
  expect(await fixed(request('3Gi'))).toBe(403)
  expect(await growing(request('1Gi'))).toBe(422)
  expect(await growing(request('4096Mi'))).toBe(200)
  expect(await growing(request('3Gi'))).toBe(200)
  expect(await growing(request('2Gi'))).toBe(422)
})
