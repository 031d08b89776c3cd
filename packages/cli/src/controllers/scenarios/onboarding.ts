export { onboarding } from '@purekube/core/onboarding'
export { onboardingScenario as scenario } from '@purekube/testkit/onboarding'
