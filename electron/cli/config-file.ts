import { createReadStream } from 'node:fs'
import { type ConfigDocument, parseConfig } from '../../shared/config/document'
import { loadConfig } from '../../shared/config/load'
import { presetText } from '../../shared/config/presets'
import type { Plan, Refusal } from '../../shared/engine/plan'
import { describeNeed, trustNeedsOf } from '../../shared/engine/trust'
import { MAX_CONFIG_BYTES } from '../../shared/limits'
import { decodeText } from '../../shared/text/decode'
import { InputError } from '../../shared/text/errors'
import { formatBytes } from '../../shared/text/format'
import { fileError } from '../host/calls-file/file-error'
import type { ConfigOptions } from './options'

export interface ConfigFile {
  /** What messages call it. */
  name: string
  /** Absent for standard input and for a preset. */
  path?: string
  document: ConfigDocument
}

export interface PlannedConfig extends ConfigFile {
  plan: Plan
}

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length
    if (size > MAX_CONFIG_BYTES) throw new InputError(`a config may be ${formatBytes(MAX_CONFIG_BYTES)} at most`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const name = path === '-' ? 'standard input' : path
  try {
    const { text, ...savedAs } = decodeText(await readBytes(path))
    return { name, path: path === '-' ? undefined : path, document: parseConfig(text, savedAs) }
  } catch (error) {
    throw fileError(name, error)
  }
}

/** `file:line:column` of a part of the config. */
export function placeIn({ name, document }: ConfigFile, { pointer, offset }: Omit<Refusal, 'message'>): string {
  const { line, column } = offset === undefined ? document.locate(pointer) : document.positionAt(offset)
  return `${name}:${line}:${column}`
}

export function planConfig(file: ConfigFile, { runtime, llmKey }: ConfigOptions): PlannedConfig {
  return { ...file, plan: loadConfig(file.document, { runtime, llmKey }) }
}

/** The config of `--config`, else the presets of `--hook-type`. Its runtime may refuse it: see `mustLoad`. */
export async function chooseConfig(options: ConfigOptions): Promise<PlannedConfig> {
  const { config, hookType } = options
  if (config !== undefined) return planConfig(await readConfigFile(config), options)
  if (!hookType) throw new InputError('Give a config with --config FILE, or a preset with --hook-type TYPE.')
  return planConfig({ name: 'the preset', document: parseConfig(presetText(hookType)) }, options)
}

export function mustLoad(config: PlannedConfig): PlannedConfig {
  const { refusal } = config.plan
  if (refusal) throw new InputError(`${placeIn(config, refusal)}: ${refusal.message}`)
  return config
}

export function mustBeTrusted(config: PlannedConfig, { trust }: ConfigOptions): PlannedConfig {
  const needs = trust ? [] : trustNeedsOf(config.plan)
  if (needs.length === 0) return config
  const lines = needs.map((need) => `  ${placeIn(config, need.hook)}: \`${need.hook.name}\` ${describeNeed(need)}`)
  throw new InputError([`${config.name} needs your trust. Read what it does, then add --trust:`, ...lines].join('\n'))
}
