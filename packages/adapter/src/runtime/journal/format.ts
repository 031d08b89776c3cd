import { decode, jsonObject, optional, preserve, struct, type Decoded } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'

// Journals outlive releases. A change here may add optional fields; anything else needs a new version.
export const FORMAT_VERSION = 1

/** How every line begins. */
export const LINE_START = '{"version":'

const recordedObject = preserve(struct({ metadata: struct({ name: t.string }) }))

const recordedRead = struct({
  /** What was asked for. It is only ever compared, so a type of read that is added later still decodes. */
  read: preserve(struct({ type: t.string })),
  objects: optional(t.readonlyArray(recordedObject)),
  /** The objects are as the codec gave them, with a mark in place of each sensitive value. */
  masked: optional(t.boolean),
  undecodable: optional(t.readonlyArray(struct({ namespace: t.string, name: t.string, message: t.string }))),
  answer: t.unknown,
  failure: optional(t.string),
})

const outcome = struct({ type: t.string, message: optional(t.string) })

const entry = struct({
  version: t.literal(FORMAT_VERSION),
  time: t.string,
  controller: t.string,
  member: optional(t.string),
  key: t.string,
  cause: t.string,
  redacted: optional(t.boolean),
  /** A redacted entry that lacks nothing but sensitive values. A release that does not know this passes it over. */
  replayable: optional(t.boolean),
  config: t.unknown,
  reads: t.readonlyArray(recordedRead),
  actions: optional(t.readonlyArray(preserve(struct({ type: t.string })))),
  results: t.readonlyArray(struct({ action: jsonObject, outcome })),
  outcome,
  fault: optional(t.string),
})

export type JournalEntry = Decoded<typeof entry>
export type RecordedRead = Decoded<typeof recordedRead>

/** A parsed line as an entry, or what is wrong with it. */
export function decodeEntry(value: unknown): E.Either<string, JournalEntry> {
  if (isRecord(value) && typeof value.version === 'number' && value.version > FORMAT_VERSION)
    return E.left(
      `format version ${value.version} needs a newer purekube; this one reads version ${FORMAT_VERSION}`,
    )
  const decoded = decode(entry, value)
  return E.isRight(decoded) ? decoded : E.left(`not a journal entry: ${decoded.left.message}`)
}
