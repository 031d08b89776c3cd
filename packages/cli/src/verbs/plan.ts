import { InputError, type PlanOptions } from '@purekube/adapter'
import { preview } from '@purekube/adapter/internal/plans'
import { loadControllers, type Loaded } from '../controllers/load.js'
import type { ClusterFlags, ConfigFlags } from '../flags.js'
import { loadClusters, loadObjects } from '../inputs.js'
import { complain, print, printJsonList, warn } from '../output.js'
import { counted, paint, titleOf } from '../text/paint.js'
import { keyLines, summaryLine } from '../text/plan.js'

export interface PlanFlags extends ConfigFlags, ClusterFlags {
  readonly filename?: readonly string[]
  readonly namespace?: readonly string[]
  readonly unserved?: readonly string[]
  readonly now?: string
  readonly output: 'text' | 'json'
}

export async function planVerb(names: readonly string[], flags: PlanFlags): Promise<boolean> {
  const loaded = await loadControllers(names, flags)
  const previews = await preview(loaded.controllers, {
    ...(await inputOf(loaded, flags)),
    config: loaded.config,
    namespaces: flags.namespace,
    unserved: flags.unserved,
    now: flags.now,
    onWarning: warn,
  })
  const plans = previews.map(({ plan }) => plan)
  if (flags.output === 'json') await printJsonList(plans)
  else {
    for (const one of previews) await print(paint(keyLines(one)))
    await print(paint([summaryLine(plans)]))
  }
  const failed = plans.filter(({ error }) => error !== undefined)
  const [first] = failed
  if (first)
    complain(`${counted(failed.length, 'key')} cannot be planned, such as ${titleOf(first)}: ${first.error}`)
  return first === undefined
}

async function inputOf(loaded: Loaded, flags: PlanFlags): Promise<PlanOptions> {
  if (flags.filename) return { objects: await loadObjects(flags.filename) }
  if ((flags.kubeconfig ?? flags.context) === undefined)
    throw new InputError('plan needs manifests (-f FILE) or a cluster (--kubeconfig FILE or --context NAME)')
  return { clusters: await loadClusters(flags), handlers: await loaded.handlers() }
}
