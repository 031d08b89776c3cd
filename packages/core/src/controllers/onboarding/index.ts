import { controller, talksTo, writesStatus, type Controller } from '../../index.js'
import { config, type OnboardingConfig } from './config.js'
import { Hypervisor } from './kinds.js'
import { observe } from './observe.js'
import type { OnboardingObserved } from './observed.js'
import { reconcile } from './reconcile.js'
import { instanceHa, openStack } from './systems.js'

export type { OnboardingConfig } from './config.js'
export { Hypervisor } from './kinds.js'
export type { Findings, Guest, Host, Ingredients, OnboardingObserved } from './observed.js'
export { instanceHa, openStack, type Aggregate, type Registration, type Server } from './systems.js'

/** Keeps customers off a new KVM host until a test server has booted on it, and then lets them on. */
export const onboarding: Controller<OnboardingObserved, OnboardingConfig> = controller({
  name: 'onboarding',
  for: Hypervisor,
  schemaMismatch: 'fatal',
  config,
  uses: ({ instanceHaUrl }) => [
    writesStatus(Hypervisor),
    talksTo(openStack),
    ...(instanceHaUrl === undefined ? [] : [talksTo(instanceHa)]),
  ],
  observe,
  reconcile,
})
