import { describe, expect, test } from '@jest/globals'
import * as core from '@purekube/core'

const { controller, decode, get, grants, group, kind, labelSelector, list, manages } = core
const { matchesSelector, patch, reads, remove, selectorProblem, system, talksTo, tryList, writes } = core

const names = { apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced' }
const Pod = kind(names)
const pod = { metadata: { namespace: 'n', name: 'a', uid: 'u', resourceVersion: '1', labels: { a: 'b' } } }
const definition = { name: 'c', for: Pod, uses: () => [], *observe() {}, reconcile: () => [] }
const rule = { apiGroups: [''], resources: ['pods'], verbs: ['get'] }

test.each<[() => unknown, string]>([
  [() => kind({ ...names, scope: 'namespaced' }), 'scope must be "Namespaced" or "Cluster"'],
  [() => kind({ ...names, plural: undefined }), 'kind Pod: plural must be a string'],
  [() => kind({ ...names, sensitve: true }), '"sensitve" (did you mean "sensitive"?)'],
  [() => kind({ ...names, sensitive: 'true' }), 'sensitive must be true or false'],
  [() => kind({ ...names, clustr: 'infra' }), 'did you mean "cluster"?'],
  [() => kind({ ...names, codec: { spec: 1 } }), 'codec must be a codec'],
  [() => kind({ ...names, indexes: { host: 'spec.host' } }), 'indexes must be an object of functions'],
  [() => controller({ ...definition, reconcile: undefined }), 'reconcile must be a function'],
  [() => controller({ ...definition, name: undefined }), 'name must be a string'],
  [() => controller({ ...definition, for: 'Pod' }), "for must be a kind or 'singleton'"],
  [() => controller({ ...definition, maxRetries: NaN }), 'maxRetries must be a number from 0 up'],
  [() => controller({ ...definition, uses: [] }), 'uses must be a function'],
  [() => controller({ ...definition, namespaces: ['a'] }), 'to the entries of uses'],
  [() => group('g', [[definition]]), 'the members must be a list of controllers'],
  [() => manages(Pod, { namespace: 'a' }), 'did you mean "namespaces"?'],
  [() => manages(Pod, { name: 'a' }), 'did you mean "names"?'],
  [() => manages(Pod, { names: 'a' }), 'names must be a list of strings'],
  [() => reads(Pod, { namespaces: 'a' }), 'namespaces must be a list of strings'],
  [() => reads(Pod, ['a']), 'the options must be an object (found a list)'],
  [() => reads([Pod]), 'must be what kind() makes'],
  [() => writes(Pod, 'patch'), 'the verbs must be a list of strings'],
  [() => writes(Pod, ['patchstatus']), 'unknown verb "patchstatus" (did you mean "patchStatus"?)'],
  [() => grants({ ...rule, resourceName: 'a' }), 'did you mean "resourceNames"?'],
  [() => grants(rule, { namespace: 'a' }), 'did you mean "namespaces"?'],
  [() => talksTo('dns'), 'must be what system() makes'],
  [() => system({ name: 'dns', queries: { lookUp: {} } }), 'queries must be an object of { input, answer }'],
  [() => list(Pod, { namespace: 'n', labelSelector: 'a=b' }), 'write { selector: { matchLabels'],
  [() => tryList(Pod, { matchLabels: { a: 'b' } }), 'write { selector: { matchLabels'],
  [() => list(Pod, { app: 'mine' }), 'unknown option "app"'],
  [() => list(Pod, { fresh: true, namepsace: 'n' }), 'did you mean "namespace"?'],
  [() => list(Pod, 'n'), 'the options must be an object (found a string)'],
  [() => list(Pod, { index: 'host' }), 'index must be a name and a value'],
  [() => list(Pod, { index: ['host', undefined] }), 'index must be a name and a value'],
  [() => get(Pod, 'a'), 'the second argument must be { namespace, name }'],
  [() => get(Pod, pod), 'the second argument must be { namespace, name }'],
  [() => get(Pod, { name: 'a', fresh: true }), '{ fresh } is the third argument'],
  [() => get(Pod, pod.metadata, { fresh: 'true' }), 'fresh must be true or false'],
  [() => remove(Pod, pod, { ifUnchaged: true }), 'did you mean "ifUnchanged"?'],
  [() => remove(Pod, pod, { dryRun: true }), 'unknown option "dryRun"'],
  [() => remove(Pod, pod.metadata), 'must be an object with metadata'],
  [() => patch(Pod, pod, [{ op: 'remove', path: '/a' }]), 'the changes must be an object'],
])('mistake %#: is refused', (make, message) => expect(make).toThrow(message))

test('what was harmless still works', () => {
  for (const options of [pod.metadata, { namespace: 'n', name: 'a' }, { namespace: 'n', index: false }]) {
    const read = list(Pod, options).next().value
    expect([read.namespace, read.selector, read.index]).toEqual(['n', undefined, undefined])
  }
  expect([Pod, Pod].map(reads)).toEqual([reads(Pod), reads(Pod)])
  expect(writes(Pod, ['get', 'patch']).verbs).toEqual(['patch'])
  expect(kind({ ...Pod, shortNames: ['po'] }).plural).toBe('pods')
})

describe.each<[unknown]>([
  [{ app: 'mine' }],
  [{ matchLabels: {}, app: 'mine' }],
  ['app=mine'],
  [[]],
  [null],
  [new Map([['app', 'mine']])],
  [{ matchLabels: 'app=mine' }],
  [{ matchLabels: { app: undefined } }],
  [{ matchLabels: { app: 1 } }],
  [{ matchExpressions: [{ key: 'app', operator: 'NotIn', value: 'mine' }] }],
  [{ matchExpressions: [{ key: 'app', operator: 'In', values: 'mine' }] }],
  [decode(core.struct({ at: core.withDefault(labelSelector, {}) }), { at: { app: 'mine' } }).right.at],
])('the malformed selector %p', (selector) => {
  test('is refused', () => {
    expect(selectorProblem(selector)).toContain('matchLabels')
    expect(() => matchesSelector(selector, {})).toThrow('matchLabels')
  })
})
