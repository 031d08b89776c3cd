import { describe, expect, test } from '@jest/globals'
import type { Manifest } from '@purekube/core'
import { after, converged, edited, eventsOf, inputs, machine, machineSet, once } from './support.js'
import {
  outline,
  planOf,
  progressingFor,
  rolledOut,
  ROLLING,
  TERMINATING,
  upgrading,
  V,
  versionOf,
} from './support.js'

describe('the workers of a first install', () => {
  const overdue = progressingFor(1200, rolledOut())
  const objection = (...workers: Manifest[]) => eventsOf([...overdue, ...workers])[0]?.message
  const undetermined = (name: string) => `could not determine running Machines in MachineSet "${name}": `
  const mismatch = (name: string, wanted: number, found: number) =>
    `${undetermined(name)}replicas not satisfied for MachineSet: expected ${wanted} replicas, got ${found} current replicas`

  test('are read only when nothing else is awaited', () => {
    const lists = (objects: readonly Manifest[]) =>
      once(objects).reads.filter(({ type }) => type === 'list').length
    expect(lists(rolledOut())).toBe(2)
    const others = [
      inputs(),
      inputs({ platform: 'None' }),
      edited(rolledOut(), ROLLING),
      upgrading(),
      converged(),
    ]
    expect(others.map(lists)).toEqual([0, 0, 0, 0, 0])
  })

  test('are awaited quietly for 20 minutes', () => {
    expect(outline(planOf([...progressingFor(200, rolledOut()), machineSet('a', 1)]))).toEqual([
      'requeueAfter 1000',
    ])
  })

  test('must all exist, and the first set by name is blamed', () => {
    expect(objection(machineSet('b', 1), machineSet('a', 2), machine('a-0', 'a'))).toBe(mismatch('a', 2, 1))
    expect(objection(machineSet('a'), machine('a-0', 'a'))).toBe(mismatch('a', 0, 1))
  })

  test('are those in the namespace that match the selector, terminating or not', () => {
    const machines = [
      machine('x', 'a', 'Running', TERMINATING.metadata),
      machine('y', 'b'),
      machine('z', 'a', 'Running', { namespace: 'other' }),
    ]
    const notB = { matchExpressions: [{ key: 'set', operator: 'NotIn', values: ['b'] }] }
    expect(objection(machineSet('a', 9, notB), ...machines)).toBe(mismatch('a', 9, 1))
    expect(objection(machineSet('a', 9, {}), ...machines)).toBe(mismatch('a', 9, 2))
  })

  test('cannot be counted with an invalid selector', () => {
    expect(objection(machineSet('a', 0, { matchExpressions: [{ key: 'set', operator: 'Near' }] }))).toBe(
      `${undetermined('a')}"Near" is not a valid label selector operator`,
    )
  })

  test('must be two that run', () => {
    const machines = [
      machine('w', 'b'),
      machine('z', 'a', 'Failed'),
      machine('y', 'a', 'Provisioned'),
      machine('x', 'a', 'Running'),
    ]
    expect(objection(machineSet('b', 1), machineSet('a', 3), ...machines)).toBe(
      'minimum worker replica count (2) not yet met: current running replicas 1, waiting for [y z w]',
    )
  })

  test.each<[string, Manifest[]]>([
    ['none is wanted', []],
    ['one is wanted, running or not', [machineSet('a', 1), machine('x', 'a')]],
    [
      'two of three run',
      [machineSet('a', 3), machine('x', 'a', 'Running'), machine('y', 'a', 'Running'), machine('z', 'a')],
    ],
    [
      'two sets share one that runs',
      [machineSet('a', 1, {}), machineSet('b', 1, {}), machine('x', 'a', 'Running')],
    ],
  ])('suffice when %s', (_, workers) => {
    expect(versionOf(after([...overdue, ...workers]))).toBe(V)
  })
})
