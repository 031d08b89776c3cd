import type { Generated, JsonObject, Manifest, Target } from '@purekube/core'
import { isGenerated } from '@purekube/core/internal/children'
import { isRecord, member } from '@purekube/core/internal/json'
import type { Clock } from '../ports/clock.js'

export const isSecret = ({ apiVersion, kind }: Pick<Target, 'apiVersion' | 'kind'>): boolean =>
  apiVersion === 'v1' && kind === 'Secret'

export const hasGenerated = (object: Manifest): boolean =>
  isSecret(object) &&
  [object.data, object.stringData].some(
    (values) => isRecord(values) && Object.values(values).some(isGenerated),
  )

/** A Secret with its placeholders filled in: by the values of the live one where it has them, and else by new ones. */
export function withGenerated(secret: Manifest, live: Manifest | undefined, clock: Clock): Manifest {
  if (!hasGenerated(secret)) return secret
  const make = ({ $generated: { bytes, encoding } }: Generated): string =>
    Buffer.from(clock.randomBytes(bytes)).toString(encoding)
  const filled = (
    values: unknown,
    fill: (key: string, placeholder: Generated) => unknown,
  ): JsonObject | undefined =>
    isRecord(values)
      ? (Object.fromEntries(
          Object.entries(values).map(([key, value]) => [key, isGenerated(value) ? fill(key, value) : value]),
        ) as JsonObject)
      : undefined
  return {
    ...secret,
    data: filled(
      secret.data,
      (key, placeholder) => member(live?.data as JsonObject | undefined, key) ?? btoa(make(placeholder)),
    ),
    stringData: filled(secret.stringData, (_key, placeholder) => make(placeholder)),
  }
}
