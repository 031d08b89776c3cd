export { onboardingHandlers, type OnboardingHandlerOptions } from './handlers.js'
