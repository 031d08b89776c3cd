import { describe, expect, test } from '@jest/globals'
import { machineApi } from '@purekube/core/machine-api'
import { reconcileOnce, type World } from '@purekube/testkit'
import { IMAGES, N } from './support.js'

const configOf = (settings: object, world: Partial<World> = {}) =>
  reconcileOnce(machineApi, 'machine-api', {
    objects: [],
    settings: { imagesFile: 'images.json', ...settings },
    files: { 'images.json': JSON.stringify(IMAGES) },
    ...world,
  }).observed.config

const withFile = (content: string) => configOf({}, { files: { 'images.json': content } })

describe('settings', () => {
  test('only the images file is required', () => {
    expect(configOf({})).toEqual({
      namespace: N,
      images: IMAGES,
      releaseVersion: '0.0.1-snapshot',
      enablePprof: false,
    })
    expect(() => configOf({ imagesFile: undefined })).toThrow('imagesFile: expected a string, found nothing')
  })

  test.each([
    ['4.22.0', '4.21.0', '4.22.0'],
    [undefined, '4.21.0', '4.21.0'],
    ['', '4.21.0', '4.21.0'],
    [undefined, '', '0.0.1-snapshot'],
  ])('releaseVersion %j and RELEASE_VERSION %j give %s', (releaseVersion, RELEASE_VERSION, expected) => {
    expect(configOf({ releaseVersion }, { env: { RELEASE_VERSION } }).releaseVersion).toBe(expected)
  })

  test.each(['', 'Machines', 'a/b'])('%j is no namespace', (namespace) => {
    expect(() => configOf({ namespace })).toThrow('namespace: expected the name of a namespace')
  })

  test('a failing key is never given up', () => {
    expect(machineApi.maxRetries).toBeUndefined()
  })
})

describe('the images file', () => {
  test('needs no provider, and may hold other keys', () => {
    const images = { machineAPIOperator: 'a', kubeRBACProxy: 'b' }
    expect(withFile(JSON.stringify({ ...images, other: 1 })).images).toEqual(images)
  })

  test('is named with its setting when it cannot be read', () => {
    expect(() => configOf({ imagesFile: 'gone.json' })).toThrow(
      'config of machine-api: imagesFile: gone.json: ',
    )
  })

  test.each([
    ['token: hunter2', 'not valid JSON'],
    ['', 'not valid JSON'],
    ['[]', 'expected an object, found a list'],
    ['null', 'expected an object, found null'],
    ['{"kubeRBACProxy": "b"}', 'machineAPIOperator: expected a string, found nothing'],
    ['{"machineAPIOperator": "a"}', 'kubeRBACProxy: expected a string, found nothing'],
    ['{"machineAPIOperator": "", "kubeRBACProxy": "b"}', 'machineAPIOperator: must not be empty'],
    ['{"machineAPIOperator": "a", "kubeRBACProxy": ""}', 'kubeRBACProxy: must not be empty'],
    [
      JSON.stringify({ ...IMAGES, clusterAPIControllerGCP: 1 }),
      'clusterAPIControllerGCP: expected a string, found a number',
    ],
  ])('%#: is refused without being quoted', (content, problem) => {
    expect(() => withFile(content)).toThrow(
      expect.objectContaining({ message: `config of machine-api: imagesFile: images.json: ${problem}` }),
    )
  })
})
