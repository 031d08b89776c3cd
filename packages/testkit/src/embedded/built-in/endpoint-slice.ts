import { jsonEqual, type JsonObject } from '@purekube/core'
import { isIPv4, isIPv6 } from 'node:net'
import { immutable, invalidValue, required, unsupported } from '../errors.js'
import { differsOutsideMetadata, listAt, objectsAt, textAt } from '../json.js'
import type { Strategy } from '../resource.js'
import { form, storedForm } from './normal-form.js'
import { portProblems } from './ports.js'

const ADDRESS_TYPES = new Map<string, (address: string) => boolean>([
  ['FQDN', (address) => address.includes('.')],
  ['IPv4', isIPv4],
  ['IPv6', (address) => isIPv6(address) && !/%|^::ffff:\d+\./i.test(address)],
])

// Unspecified, loopback and link-local addresses.
const SPECIAL = /^(0\.0\.0\.0$|127\.|169\.254\.|224\.0\.0\.|::1?$|fe[89ab].:|ff.2:)/i

function endpointProblems({ addresses }: JsonObject, path: string, addressType: string): string[] {
  if (listAt(addresses).length === 0) return [`${required(path)}: must contain at least 1 address`]
  return listAt(addresses)
    .map(textAt)
    .flatMap((address, at) => {
      if (ADDRESS_TYPES.get(addressType)?.(address) === false) {
        return [invalidValue(`${path}[${at}]`, address, `must be a valid ${addressType} address`)]
      }
      return addressType !== 'FQDN' && SPECIAL.test(address)
        ? [
            invalidValue(
              `${path}[${at}]`,
              address,
              'may not be unspecified, or in the loopback or link-local range',
            ),
          ]
        : []
    })
}

export const endpointSlice: Strategy = {
  builtIn: true,
  normalize: storedForm({
    defaults: { endpoints: null, ports: null },
    fields: {
      endpoints: form({ defaults: { conditions: {} } }),
      ports: form({ defaults: { name: '', protocol: 'TCP' } }),
    },
  }),
  validate({ addressType, endpoints, ports }, before) {
    const type = textAt(addressType)
    const isNew = !before || type !== before.addressType || !jsonEqual(endpoints, before.endpoints)
    return [
      ...(ADDRESS_TYPES.has(type) ? [] : [unsupported('addressType', type, [...ADDRESS_TYPES.keys()])]),
      ...(isNew ? objectsAt(endpoints) : []).flatMap((one, at) =>
        endpointProblems(one, `endpoints[${at}].addresses`, type),
      ),
      ...portProblems('ports', objectsAt(ports)),
      ...(before ? immutable('addressType', addressType, before.addressType) : []),
    ]
  },
  stepsGeneration: (object, before) =>
    differsOutsideMetadata(object, before) || !jsonEqual(object.metadata.labels, before.metadata.labels),
}
