import { resolve } from 'node:path'
import { unknownGoal } from '../../shared/catalog/menu'
import { parseConfig } from '../../shared/config/document'
import { newHookCache } from '../../shared/engine/cache'
import { describeNeed, trustNeedsOf } from '../../shared/engine/trust'
import type { TrustNeed } from '../../shared/hooks/hook-type'
import { ignoredGuards } from '../../shared/problems/guards'
import { type Notice, recordedConfig } from '../../shared/recording/lines'
import { InputError } from '../../shared/text/errors'
import { readConfigFile } from '../host/config-file/config-file'
import { livePorts } from '../host/ports'
import {
  type ConfigInForce,
  type ConfigSource,
  fixedConfig,
  LiveConfig,
  UntrustedError,
} from '../host/proxy/live-config'
import { chooseConfig, mustLoad, type PlannedConfig, placeIn, planConfig } from './config-file'
import type { ConfigOptions } from './options'

export interface ProxyConfigOptions extends ConfigOptions {
  observe?: boolean
  goal?: string
}

const keyOf = ({ kind, value }: TrustNeed) => `${kind} ${value}`

function mustEnforce(config: PlannedConfig, goal: string | undefined): PlannedConfig {
  const { plan } = mustLoad(config)
  const [guard] = ignoredGuards(plan)
  if (guard) {
    const ignored = `The runtime ${plan.runtime.name} would ignore the guard \`${guard.name}\`.`
    const remedy = 'To enforce it, add --runtime hookscope.'
    throw new InputError(`${placeIn(config, guard)}: ${ignored} ${guard.off[0]?.message} ${remedy}`)
  }
  const fault = goal === undefined ? undefined : unknownGoal(plan.catalog, goal)
  if (fault) throw new InputError(`${config.name}: ${fault}`)
  return config
}

/** Makes each version of the config ready for calls. `--trust` covers what the first asks for. */
function preparer(options: ProxyConfigOptions): (config: PlannedConfig) => ConfigInForce {
  const cache = newHookCache()
  let trustedAtStart: Set<string> | undefined
  return (config) => {
    const { plan, path } = mustEnforce(config, options.observe ? undefined : options.goal)
    const needs = trustNeedsOf(plan)
    const remedy = trustedAtStart ? 'trust it in the app, or restart with --trust' : 'add --trust'
    trustedAtStart ??= new Set(options.trust ? needs.map(keyOf) : [])
    const untrusted = needs.filter((need) => !trustedAtStart?.has(keyOf(need)))
    if (untrusted.length > 0) {
      const lines = untrusted.map(
        (need) => `  ${placeIn(config, need.hook)}: \`${need.hook.name}\` ${describeNeed(need)}`,
      )
      throw new UntrustedError(
        [`${config.name} needs your trust. Read what it does, then ${remedy}:`, ...lines].join('\n'),
      )
    }
    return {
      plan,
      recorded: recordedConfig({ text: plan.document.text, path, runtime: plan.runtime.name, llm_key: plan.llmKey }),
      environment: { ports: livePorts({ configPath: path }), isTrusted: () => true, cache },
    }
  }
}

/** Throws an InputError where the config cannot be enforced at start. Later faults go to `tell`. */
export async function proxyConfig(options: ProxyConfigOptions, tell: (notice: Notice) => void): Promise<ConfigSource> {
  const prepare = preparer(options)
  const name = options.config
  if (options.observe) {
    return fixedConfig(prepare(planConfig({ name: 'no config', document: parseConfig('{}') }, { llmKey: true })))
  }
  if (name === '-') throw new InputError('Standard input carries the protocol, so the config must be a file.')
  if (name === undefined) return fixedConfig(prepare(await chooseConfig(options)))
  const path = resolve(name)
  const load = () => {
    const { text, encoding, bom } = readConfigFile(path)
    return prepare(planConfig({ name, path, document: parseConfig(text, { encoding, bom }) }, options))
  }
  return new LiveConfig([path], load, tell)
}
