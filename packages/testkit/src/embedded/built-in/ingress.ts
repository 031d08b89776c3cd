import type { JsonObject, Manifest } from '@purekube/core'
import { isIPv4 } from 'node:net'
import { invalidValue, required } from '../errors.js'
import { objectAt, objectsAt, textAt } from '../json.js'
import { nameProblems } from '../metadata.js'
import { modelled } from './modelled.js'
import { portNameProblems, portNumberProblems, specChanged, when } from './rules.js'

function backendProblems(path: string, { service, resource }: JsonObject): string[] {
  if (!service === !resource)
    return [invalidValue(path, '', 'must have either a resource or a service backend')]
  if (!service) return []
  const { name, number } = objectAt(objectAt(service).port)
  const port = `${path}.service.port`
  return [
    ...nameProblems(`${path}.service.name`, textAt(objectAt(service).name), 'service'),
    ...when(!name === !number, invalidValue(port, '', 'must have either a port name or a port number')),
    ...(name ? portNameProblems(`${port}.name`, name) : []),
    ...(number ? portNumberProblems(`${port}.number`, number) : []),
  ]
}

function routeProblems(at: string, { path, pathType, backend }: JsonObject): string[] {
  const mayBeEmpty = pathType === 'ImplementationSpecific' && !path
  return [
    ...when(!pathType, `${required(`${at}.pathType`)}: pathType must be specified`),
    ...when(
      !mayBeEmpty && !textAt(path).startsWith('/'),
      invalidValue(`${at}.path`, path, 'must be an absolute path'),
    ),
    ...backendProblems(`${at}.backend`, objectAt(backend)),
  ]
}

function ruleProblems(path: string, { host, http }: JsonObject): string[] {
  const routes = objectsAt(objectAt(http).paths)
  return [
    ...(host ? nameProblems(`${path}.host`, textAt(host).replace(/^\*\./, '')) : []),
    ...when(
      isIPv4(textAt(host)),
      invalidValue(`${path}.host`, host, 'must be a DNS name, not an IP address'),
    ),
    ...when(http && routes.length === 0, required(`${path}.http.paths`)),
    ...routes.flatMap((route, at) => routeProblems(`${path}.http.paths[${at}]`, route)),
  ]
}

function problems({ spec }: Manifest): string[] {
  const { defaultBackend, rules } = objectAt(spec)
  return [
    ...when(
      !defaultBackend && !rules,
      invalidValue('spec', spec, 'either `defaultBackend` or `rules` must be specified'),
    ),
    ...(defaultBackend ? backendProblems('spec.defaultBackend', objectAt(defaultBackend)) : []),
    ...objectsAt(rules).flatMap((rule, at) => ruleProblems(`spec.rules[${at}]`, rule)),
  ]
}

export const ingress = modelled('networking.k8s.io/v1', 'Ingress', { stepsGeneration: specChanged, problems })
