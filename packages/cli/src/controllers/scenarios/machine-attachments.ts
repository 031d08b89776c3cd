export { machineAttachments } from '@purekube/core/machine-attachments'
export { machineAttachmentsScenario as scenario } from '@purekube/testkit/machine-attachments'
