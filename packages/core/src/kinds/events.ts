// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type Event = {
  readonly apiVersion?: 'events.k8s.io/v1'
  readonly kind?: 'Event'
  readonly metadata: purekube.NewMetadata
  readonly action?: string
  readonly deprecatedCount?: number
  readonly deprecatedFirstTimestamp?: string
  readonly deprecatedLastTimestamp?: string
  readonly deprecatedSource?: core.EventSource
  readonly eventTime: string
  readonly note?: string
  readonly reason?: string
  readonly regarding?: core.ObjectReference
  readonly related?: core.ObjectReference
  readonly reportingController?: string
  readonly reportingInstance?: string
  readonly series?: EventSeries
  readonly type?: string
}
export const Event = purekube.generatedKind<purekube.WholeObject<{
  readonly action?: string
  readonly deprecatedCount?: number
  readonly deprecatedFirstTimestamp?: string
  readonly deprecatedLastTimestamp?: string
  readonly deprecatedSource?: core.EventSource
  readonly eventTime: string
  readonly note?: string
  readonly reason?: string
  readonly regarding?: core.ObjectReference
  readonly related?: core.ObjectReference
  readonly reportingController?: string
  readonly reportingInstance?: string
  readonly series?: EventSeries
  readonly type?: string
}, 'Namespaced'>, Event>({ apiVersion: 'events.k8s.io/v1', kind: 'Event', plural: 'events', scope: 'Namespaced' }, '{"title":"Event","type":"object","required":["eventTime"],"properties":{"action":{"type":"string"},"apiVersion":{"type":"string"},"deprecatedCount":{"type":"integer","format":"int32"},"deprecatedFirstTimestamp":{"type":"string","format":"date-time"},"deprecatedLastTimestamp":{"type":"string","format":"date-time"},"deprecatedSource":{"$ref":0},"eventTime":{"type":"string","format":"micro-time"},"kind":{"type":"string"},"metadata":{"$ref":1},"note":{"type":"string"},"reason":{"type":"string"},"regarding":{"$ref":2},"related":{"$ref":2},"reportingController":{"type":"string"},"reportingInstance":{"type":"string"},"series":{"$ref":3},"type":{"type":"string"}}}', (): object[] => [core.EventSource, meta.ObjectMeta, core.ObjectReference, EventSeries])

export type EventSeries = {
  readonly count: number
  readonly lastObservedTime: string
}
export const EventSeries = purekube.generatedCodec<EventSeries>('EventSeries', '{"title":"EventSeries","type":"object","required":["count","lastObservedTime"],"properties":{"count":{"type":"integer","format":"int32"},"lastObservedTime":{"type":"string","format":"micro-time"}}}')
