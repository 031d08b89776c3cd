export const CLUSTER_OPERATOR = 'machine-api'
export const DEPLOYMENT = 'machine-api-controllers'
export const DAEMON_SET = 'machine-api-termination-handler'
export const MACHINE_WEBHOOKS = 'machine-api'
export const METAL3_WEBHOOKS = 'machine-api-metal3-remediation'
export const TRUSTED_CA = 'mao-trusted-ca'

/** The annotation that marks a workload as this operator's. */
export const OWNED = 'machine.openshift.io/owned'
export const REQUIRED_SCC = 'openshift.io/required-scc'

/** The version of a build that belongs to no release. */
export const SNAPSHOT = '0.0.1-snapshot'
