// Serving and registering webhooks, for the other purekube packages. Not public API.
export { webhooksOf } from '../engine/loop.js'
export { LIMITS } from '../runtime/webhooks/limits.js'
export { routesOf } from '../runtime/webhooks/routes.js'
export { serveWebhooks, type WebhookServer } from '../runtime/webhooks/server.js'
export { webhookConfigurations, withConversions } from '../tools/deploy/webhook-configurations.js'
export { openMetrics } from '../runtime/telemetry/metrics.js'
