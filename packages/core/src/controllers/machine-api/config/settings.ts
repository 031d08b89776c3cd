import * as E from 'fp-ts/lib/Either.js'
import { parse } from 'fp-ts/lib/Json.js'
import * as t from 'io-ts'
import { decode, env, file, optional, struct, withDefault } from '../../../index.js'
import type { Codec, Resolution } from '../../../index.js'
import { SNAPSHOT } from '../names.js'
import { PLATFORMS, providerImageKey } from './platforms.js'

/** What a config file holds under `machine-api`, with the defaults filled in. */
export interface MachineApiSettings {
  /** Where the operands, the CA bundle and the Machines live. Default: `openshift-machine-api`. */
  readonly namespace: string
  /** The path of a JSON file of {@link Images}. */
  readonly imagesFile: string
  /** The release to roll out. Default: the variable `RELEASE_VERSION`, or else `0.0.1-snapshot`. */
  readonly releaseVersion?: string
  /** Serves the provider's profiler, on AWS only. Default: false. */
  readonly enablePprof: boolean
}

/** The images of a release. */
export interface Images {
  /** Holds every controller but the provider's. */
  readonly machineAPIOperator: string
  /** Guards the metrics ports. */
  readonly kubeRBACProxy: string
  /** The provider of a platform type, such as `clusterAPIControllerAWS`. */
  readonly [provider: `clusterAPIController${string}`]: string | undefined
}

/** The settings, once the images file and the environment have been read. */
export interface MachineApiConfig {
  /** Where the operands, the CA bundle and the Machines live. */
  readonly namespace: string
  /** The content of the images file. */
  readonly images: Images
  /** The release to roll out. */
  readonly releaseVersion: string
  /** Whether the provider's profiler is asked for. */
  readonly enablePprof: boolean
}

const DNS_LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/
const namespaceName = t.refinement(t.string, (name) => DNS_LABEL.test(name), 'the name of a namespace')

export const settings: Codec<MachineApiSettings> = struct({
  namespace: withDefault(namespaceName, 'openshift-machine-api'),
  imagesFile: t.string,
  releaseVersion: optional(t.string),
  enablePprof: withDefault(t.boolean, false),
})

const REQUIRED_IMAGES = ['machineAPIOperator', 'kubeRBACProxy'] as const

const images: Codec<Images> = struct({
  ...Object.fromEntries([...PLATFORMS.keys()].map((type) => [providerImageKey(type), optional(t.string)])),
  machineAPIOperator: t.string,
  kubeRBACProxy: t.string,
})

function parseImages(path: string, content: string): Images {
  const refuse = (problem: string): never => {
    throw new Error(`imagesFile: ${path}: ${problem}`)
  }
  const json = parse(content)
  // The parser's own message would quote the file, and a wrong path may lead to a secret.
  if (E.isLeft(json)) return refuse('not valid JSON')
  const decoded = decode(images, json.right)
  if (E.isLeft(decoded)) return refuse(decoded.left.message)
  const empty = REQUIRED_IMAGES.find((key) => decoded.right[key] === '')
  return empty ? refuse(`${empty}: must not be empty`) : decoded.right
}

export function* resolve(given: MachineApiSettings): Resolution<MachineApiConfig> {
  return {
    namespace: given.namespace,
    images: parseImages(given.imagesFile, yield* file(given.imagesFile)),
    releaseVersion: given.releaseVersion || (yield* env('RELEASE_VERSION')) || SNAPSHOT,
    enablePprof: given.enablePprof,
  }
}
