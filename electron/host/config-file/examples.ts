import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Example, OpenedExample } from '../../../shared/ipc/document'
import { InputError } from '../../../shared/text/errors'
import { shippedFile } from '../paths'
import { readConfigFile } from './config-file'

export const FIRST_EXAMPLE = 'tour'

/** An example is examples/ID.json, with ID.calls.jsonl; or a folder with hook_config.json and calls.jsonl. */
function filesOf(id: string): { config: string; calls: string } {
  const base = shippedFile('examples', id)
  return existsSync(`${base}.json`)
    ? { config: `${base}.json`, calls: `${base}.calls.jsonl` }
    : { config: join(base, 'hook_config.json'), calls: join(base, 'calls.jsonl') }
}

function exampleIds(): string[] {
  if (!existsSync(shippedFile('examples'))) return []
  const ids = new Set(readdirSync(shippedFile('examples')).map((name) => name.replace(/\.json$/, '')))
  return [...ids].filter((id) => existsSync(filesOf(id).config))
}

export function listExamples(): Example[] {
  return exampleIds().map((id) => ({ id, title: id, description: '' }))
}

export function openExample(id: string): OpenedExample {
  if (!exampleIds().includes(id)) throw new InputError(`There is no example called ${id}.`)
  const { config, calls } = filesOf(id)
  const { text, encoding, bom } = readConfigFile(config)
  const file = { name: `${id}.json`, folder: dirname(config), text, encoding, bom }
  return { file, calls: existsSync(calls) ? calls : undefined }
}
