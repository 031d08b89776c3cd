import { resolveConfig } from '@purekube/adapter/internal/config'
import type { Bundle } from './bundle.js'

/** Each is imported only when it is named. */
export const BUILT_IN: ReadonlyMap<string, () => Promise<Bundle>> = new Map(
  Object.entries({
    'endpoint-slices': async (): Promise<Bundle> => ({
      controllers: [(await import('@purekube/core/endpoint-slices')).endpointSlices],
    }),
    'machine-attachments': async (): Promise<Bundle> => ({
      controllers: [(await import('@purekube/core/machine-attachments')).machineAttachments],
    }),
    'provider-id': async (): Promise<Bundle> => ({
      controllers: [(await import('@purekube/core/provider-id')).providerId],
    }),
    'machine-api': async (): Promise<Bundle> => {
      const { machineApi } = await import('@purekube/core/machine-api')
      const images = JSON.stringify({ machineAPIOperator: 'any', kubeRBACProxy: 'any' })
      const standInConfig = resolveConfig(machineApi, { imagesFile: 'images.json' }, (read) =>
        read.type === 'file' ? images : undefined,
      )
      return { controllers: [machineApi], standInConfig }
    },
    onboarding: async (): Promise<Bundle> => ({
      controllers: [(await import('@purekube/core/onboarding')).onboarding],
      handlers: async (settings) =>
        (await import('@purekube/openstack')).onboardingHandlers(settings.onboarding),
      models: async () => (await import('@purekube/testkit/onboarding')).onboardingModels,
    }),
  }),
)

export const BUILT_IN_NAMES = [...BUILT_IN.keys()].join(', ')
