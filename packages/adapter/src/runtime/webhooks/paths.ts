import type { Admission } from '@purekube/core'
import { admissionId } from '@purekube/core/internal/webhooks'

export type Phase = 'mutate' | 'validate'

export const PHASES: readonly Phase[] = ['mutate', 'validate']

export const admissionPath = (admission: Admission, phase: Phase): string =>
  `/${phase}-${admissionId(admission)}`

export const CONVERSION_PATH = '/convert'
