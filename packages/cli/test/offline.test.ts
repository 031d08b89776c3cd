import { describe, expect, test } from '@jest/globals'
import { parseManifests } from '@purekube/adapter'
import { samplePath } from '@purekube/e2e/cluster'
import { copier, copierUrl, copy, file, logImports, note, purekube, start } from './support.js'

const notes = file('notes.json', [note('a', 'hi'), note('b', 'new'), copy('b', { text: 'old' })])
const many = file(
  'many.json',
  Array.from({ length: 3000 }, (_, i) => note(`n${i}`, 'x'.repeat(100))),
)
const namesIn = (yaml: string) => parseManifests(yaml).map(({ metadata }) => metadata.name)

describe('plan', () => {
  test.concurrent('takes its files before the controller, several after one -f, and -o=json', async () => {
    const more = file('more.json', [note('c', 'more')])
    const { status, stdout } = await purekube('plan', '-f', notes, more, copier, '-o=json')
    expect([status, JSON.parse(stdout).length]).toEqual([0, 3])
  })

  test.concurrent('prints an empty list when there is nothing to do', async () => {
    const settled = file('settled.json', [note('a', 'hi'), copy('a', { text: 'hi' })])
    expect(await purekube('plan', copier, '-f', settled, '-o', 'json')).toEqual({
      status: 0,
      stdout: '[]\n',
      stderr: '',
    })
  })

  test.concurrent('prints a diff for each object, and a summary', async () => {
    const { status, stdout } = await purekube('plan', copier, '-f', notes)
    expect(status).toBe(0)
    expect(stdout).toContain('copier default/a\n  create ConfigMap default/a\n  + apiVersion: v1\n')
    expect(stdout).toContain('  patch ConfigMap default/b\n    data:\n  -   text: old\n  +   text: new\n')
    expect(stdout).toMatch(/\nPlan: 1 to create, 1 to patch, 0 to delete\.\n$/)
  })

  test.concurrent(
    'reads standard input and a config that has other built-in sections, and loads no more than it needs',
    async () => {
      const config = file('shared.json', { copier: { prefix: '>' }, onboarding: { waitSeconds: 1 } })
      const { status, stdout, stderr } = await start(
        ['plan', copier, '-f', '-', '-o', 'json', '--config', config],
        {
          stdin: JSON.stringify(note('a', 'hi')),
          env: logImports,
        },
      ).exited
      expect(status).toBe(0)
      expect(JSON.parse(stdout)).toMatchObject([
        { controller: 'copier', key: 'default/a', actions: [{ object: { data: { text: '>hi' } } }] },
      ])
      expect(stderr).toContain('verbs/plan.js')
      expect(stderr).not.toMatch(/client-node|testkit\/dist|fast-check|core\/dist\/controllers/)
    },
  )

  test.concurrent.each(['text', 'json'])(
    'as %s, goes on past a key that fails, exits 1, and prints no raw control character',
    async (format) => {
      const input = file(`odd-${format}.json`, [
        note('a', 7),
        note('b\u001b', '\u001b[2J\u009b\u202e'),
        { ...note('c', ''), kind: 'note' },
      ])
      const { status, stdout, stderr } = await purekube('plan', copier, '-f', input, '-o', format)
      expect(status).toBe(1)
      expect(stdout).toContain('default/b\\u001b')
      expect(stdout + stderr).toMatch(/^[\n -~]+$/)
      expect(stderr).toMatch(
        /warning: ignored every example.com\/v1 note.*\n.*1 key cannot be planned.*spec.text/,
      )
    },
  )

  test.concurrent('prints all of a large plan, and is quiet when the reader leaves', async () => {
    expect(JSON.parse((await purekube('plan', copier, '-f', many, '-o', 'json')).stdout)).toHaveLength(3000)
    const { child, exited } = start(['plan', copier, '-f', many])
    child.stdout.once('data', () => child.stdout.destroy())
    expect(await exited).toMatchObject({ status: 0, stderr: '' })
  })
})

describe('simulate', () => {
  test.concurrent('prints the final objects as a List', async () => {
    const input = file('ring.json', note('a', 'ring'))
    const { status, stdout } = await purekube(
      'simulate',
      copier,
      '-f',
      input,
      '-o',
      'json',
      '--now',
      '2031-02-03T05:00:00+01:00',
    )
    expect([status, JSON.parse(stdout).kind]).toEqual([0, 'List'])
    expect(parseManifests(stdout).find(({ kind }) => kind === 'ConfigMap')).toMatchObject({
      metadata: { creationTimestamp: '2031-02-03T04:00:00Z' },
      data: { text: 'ring' },
    })
  })

  test.concurrent('prints a diagram, which is no format of the objects', async () => {
    const args = ['simulate', copier, '-f', file('drawn.json', note('a', 'ring')), '--diagram']
    expect(await purekube(...args)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^sequenceDiagram\n[^]*key1->>api: creates ConfigMap[^]*: Settled\.\n$/),
    })
    expect(await purekube(...args, '-o', 'json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--diagram'),
    })
  })

  test.concurrent('exits 1 with the repeating writes', async () => {
    const { status, stdout, stderr } = await purekube(
      'simulate',
      copier,
      '-f',
      file('restless.json', note('a', 'restless')),
    )
    expect([status, stdout.endsWith('Did not settle.\n')]).toEqual([1, true])
    expect(stderr).toContain('ConfigMap')
  })

  const config = file('built-in.json', {
    'machine-api': { imagesFile: samplePath('../config/images.json'), releaseVersion: '4.22.0' },
  })
  test.concurrent.each([
    'endpoint-slices',
    'machine-attachments',
    'provider-id',
    'machine-api',
    'onboarding',
  ])('knows %s', async (name) => {
    const { status, stdout, stderr } = await purekube(
      'simulate',
      name,
      '-f',
      samplePath(`${name}.yaml`),
      '--config',
      config,
    )
    expect([status, stderr]).toEqual([0, ''])
    expect(stdout).toMatch(new RegExp(`${name}[^]*Settled`))
  })
})

describe('a module', () => {
  const imports = `import { copier } from '${copierUrl.href}'\n`

  test.concurrent.each([
    ['default.mjs', `${imports}export default [copier, { ...copier, name: 'twin' }]`, ['copier', 'twin']],
    [
      'group.mjs',
      `${imports}export { copier }; export const all = { name: 'all', members: [copier] }`,
      ['all'],
    ],
    [
      'common.cjs',
      `const { copier } = require(${JSON.stringify(copier)}); Object.assign(exports, { copier })`,
      ['copier'],
    ],
  ])('offers its controllers once each: %s', async (name, source, controllers) => {
    const { stdout } = await purekube(
      'plan',
      file(name, source),
      '-f',
      file(`${name}.json`, note('a', 'hi')),
      '-o',
      'json',
    )
    expect(JSON.parse(stdout)).toMatchObject(controllers.map((controller) => ({ controller })))
  })

  test.concurrent('needs no config for crds, unless its uses depend on one', async () => {
    const needy = `${imports}export default { ...copier, resolve() { throw new Error('no token') }`
    expect(namesIn((await purekube('crds', file('needy.mjs', `${needy} }`))).stdout)).toEqual([
      'notes.example.com',
    ])
    const refused = await purekube('crds', file('needier.mjs', `${needy}, uses: (config) => config.uses }`))
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/no token.*--config/) })
  })

  test.concurrent('is run by its path in the Deployment', async () => {
    const { stdout } = await purekube(
      'manifests',
      copier,
      '--namespace',
      'ops',
      '--image',
      'example.com/copier:1',
      '--env',
      'A=b',
    )
    const container = {
      image: 'example.com/copier:1',
      args: expect.arrayContaining(['run', copier]),
      env: expect.arrayContaining([{ name: 'A', value: 'b' }]),
    }
    expect(parseManifests(stdout).at(-1)).toMatchObject({
      metadata: { namespace: 'ops' },
      spec: { template: { spec: { containers: [container] } } },
    })
  })
})

test.concurrent('crds machine-api needs no config', async () => {
  expect(namesIn((await purekube('crds', 'machine-api')).stdout)).toContain(
    'clusterversions.config.openshift.io',
  )
})

test.concurrent('crds warns of a stub, and --own leaves it out', async () => {
  const source = `import { copier } from '${copierUrl.href}'
    const Own = { ...copier.for, kind: 'Own', plural: 'owns', apiVersion: 'example.com/v1', crd: {} }
    export default { ...copier, uses: (config) => [...copier.uses(config), { type: 'kind', kind: Own, verbs: [] }] }`
  const module = file('own.mjs', source)
  const [all, own] = await Promise.all([purekube('crds', module), purekube('crds', '--own', module)])
  expect(namesIn(all.stdout)).toEqual(['notes.example.com', 'owns.example.com'])
  expect(all.stderr).toContain('notes.example.com is a stub')
  expect([namesIn(own.stdout), own.stderr]).toEqual([['owns.example.com'], ''])
})
