// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import type { Kind } from '../model/kind.js'
import * as admissionregistration from '../kinds/admissionregistration.js'
import * as apiextensions from '../kinds/apiextensions.js'
import * as apiregistration from '../kinds/apiregistration.js'
import * as apps from '../kinds/apps.js'
import * as authentication from '../kinds/authentication.js'
import * as authorization from '../kinds/authorization.js'
import * as autoscaling from '../kinds/autoscaling.js'
import * as batch from '../kinds/batch.js'
import * as certificates from '../kinds/certificates.js'
import * as coordination from '../kinds/coordination.js'
import * as core from '../kinds/core.js'
import * as discovery from '../kinds/discovery.js'
import * as events from '../kinds/events.js'
import * as flowcontrol from '../kinds/flowcontrol.js'
import * as networking from '../kinds/networking.js'
import * as node from '../kinds/node.js'
import * as policy from '../kinds/policy.js'
import * as rbac from '../kinds/rbac.js'
import * as resource from '../kinds/resource.js'
import * as scheduling from '../kinds/scheduling.js'
import * as storage from '../kinds/storage.js'

export const KINDS: readonly (readonly [kind: Kind, hasStatusSubresource: boolean])[] = [
  [admissionregistration.MutatingWebhookConfiguration, false],
  [admissionregistration.ValidatingAdmissionPolicy, true],
  [admissionregistration.ValidatingAdmissionPolicyBinding, false],
  [admissionregistration.ValidatingWebhookConfiguration, false],
  [apps.ControllerRevision, false],
  [apps.DaemonSet, true],
  [apps.Deployment, true],
  [apps.ReplicaSet, true],
  [apps.StatefulSet, true],
  [authentication.SelfSubjectReview, false],
  [authentication.TokenReview, false],
  [authorization.LocalSubjectAccessReview, false],
  [authorization.SelfSubjectAccessReview, false],
  [authorization.SelfSubjectRulesReview, false],
  [authorization.SubjectAccessReview, false],
  [autoscaling.HorizontalPodAutoscalerV1, true],
  [autoscaling.HorizontalPodAutoscaler, true],
  [batch.CronJob, true],
  [batch.Job, true],
  [certificates.CertificateSigningRequest, true],
  [coordination.Lease, false],
  [core.Binding, false],
  [core.ComponentStatus, false],
  [core.ConfigMap, false],
  [core.Endpoints, false],
  [core.Event, false],
  [core.LimitRange, false],
  [core.Namespace, true],
  [core.Node, true],
  [core.PersistentVolume, true],
  [core.PersistentVolumeClaim, true],
  [core.Pod, true],
  [core.PodTemplate, false],
  [core.ReplicationController, true],
  [core.ResourceQuota, true],
  [core.Secret, false],
  [core.Service, true],
  [core.ServiceAccount, false],
  [discovery.EndpointSlice, false],
  [events.Event, false],
  [flowcontrol.FlowSchema, true],
  [flowcontrol.PriorityLevelConfiguration, true],
  [networking.IPAddress, false],
  [networking.Ingress, true],
  [networking.IngressClass, false],
  [networking.NetworkPolicy, false],
  [networking.ServiceCIDR, true],
  [node.RuntimeClass, false],
  [policy.PodDisruptionBudget, true],
  [rbac.ClusterRole, false],
  [rbac.ClusterRoleBinding, false],
  [rbac.Role, false],
  [rbac.RoleBinding, false],
  [resource.DeviceClass, false],
  [resource.ResourceClaim, true],
  [resource.ResourceClaimTemplate, false],
  [resource.ResourceSlice, false],
  [scheduling.PriorityClass, false],
  [storage.CSIDriver, false],
  [storage.CSINode, false],
  [storage.CSIStorageCapacity, false],
  [storage.StorageClass, false],
  [storage.VolumeAttachment, true],
  [storage.VolumeAttributesClass, false],
  [apiextensions.CustomResourceDefinition, true],
  [apiregistration.APIService, true],
]
