import type { Runnable } from '@purekube/core'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { machineApi } from '@purekube/core/machine-api'
import { machineAttachments } from '@purekube/core/machine-attachments'
import { onboarding } from '@purekube/core/onboarding'
import { providerId } from '@purekube/core/provider-id'
import type { Scenario } from '@purekube/testkit'
import { endpointSlicesScenario } from '@purekube/testkit/endpoint-slices'
import { machineApiScenario } from '@purekube/testkit/machine-api'
import { machineAttachmentsScenario } from '@purekube/testkit/machine-attachments'
import { onboardingScenario } from '@purekube/testkit/onboarding'
import { providerIdScenario } from '@purekube/testkit/provider-id'

export const SHIPPED: readonly { readonly controller: Runnable; readonly scenario: Scenario }[] = [
  { controller: endpointSlices, scenario: endpointSlicesScenario },
  { controller: machineAttachments, scenario: machineAttachmentsScenario },
  { controller: providerId, scenario: providerIdScenario },
  { controller: machineApi, scenario: machineApiScenario },
  { controller: onboarding, scenario: onboardingScenario },
]
