import { countCodePoints } from '../text/code-points'
import { formatBytes, plural } from '../text/format'
import { stringifyJson } from '../value/json'
import { Binary, isObject, type Value, type ValueObject } from '../value/value'
import type { HookContext, HookType, OptionsOf } from './hook-type'

type Options = OptionsOf<'FileSaveHook'>

const HOUR_MS = 3_600_000
// A replay writes nothing. Its stand-ins are about as long as the real ones, for later hooks that measure the answer.
const REPLAY_TIME = new Date(0).toISOString()
const REPLAY_NAME = 'not-written-in-a-replay_00000000'

function fileOf(value: Value): { format: string; structure: string; content: string | Uint8Array } {
  if (value instanceof Binary) return { format: 'bin', structure: 'binary data of type bytes', content: value.bytes }
  if (value === null) return { format: 'bin', structure: 'binary data of type NoneType', content: 'None' }
  if (typeof value === 'string') {
    return /^\s*[[{]/.test(value)
      ? { format: 'json', structure: 'JSON string', content: value }
      : { format: 'txt', structure: `text with ${countCodePoints(value)} characters`, content: value }
  }
  const json = (structure: string) => ({ format: 'json', structure, content: stringifyJson(value, 2) })
  if (Array.isArray(value)) return json(`list with ${value.length} items`)
  if (isObject(value)) return json(`dict with ${Object.keys(value).length} keys`)
  return json('numeric value')
}

async function write({ options, hook, call, ports, log }: HookContext<Options>, file: ReturnType<typeof fileOf>) {
  const { files } = ports
  if (!files) return `${options.temp_dir || '/tmp'}/${options.file_prefix}_${call.name}_${REPLAY_NAME}.${file.format}`
  const owner = { folder: options.temp_dir || null, prefix: options.file_prefix, hook: hook.name }
  const path = await files.save(owner, { tool: call.name, extension: file.format }, file.content)
  const deleted = options.auto_cleanup ? await files.cleanUp(owner, options.cleanup_age_hours * HOUR_MS, path) : 0
  if (deleted > 0) log(`Cleaned up ${plural(deleted, 'old file')}`)
  return path
}

export const fileSaveHook: HookType<Options> = {
  name: 'FileSaveHook',
  reusable: true,
  version: ({ hook }) => hook.name,
  describe: ({ temp_dir }) => `save it to a file${temp_dir ? ` in ${temp_dir}` : ''}`,
  needsTrust: ({ temp_dir }) => (temp_dir ? { kind: 'path', value: temp_dir } : undefined),
  async run(context) {
    const { options, output, call, givenArguments, hook, ports, report } = context
    const file = fileOf(output.value)
    const path = await write(context, file)
    const size = typeof file.content === 'string' ? new TextEncoder().encode(file.content).length : file.content.length
    const now = ports.clock.now()
    const time = ports.files ? new Date(now).toISOString() : REPLAY_TIME
    const answer: ValueObject = {
      file_path: path,
      data_format: file.format,
      data_structure: file.structure,
      file_size: size,
      created_at: time,
      tool_name: call.name,
      // The model reads this, and a pre-hook may have added a credential.
      original_arguments: givenArguments,
    }
    if (options.include_metadata) {
      const facts = {
        tool_name: call.name,
        tool_type: call.tool_type ?? null,
        execution_time: time,
        arguments: givenArguments,
      }
      answer.metadata = { hook_name: hook.name, hook_type: 'FileSaveHook', processing_time: time, context: facts }
    }
    const note = ports.files
      ? `Saved ${formatBytes(size)} to ${path}.`
      : `Would save ${formatBytes(size)}; a replay writes no file.`
    report({ note, volatile: [path, time] })
    return { output: answer }
  },
}
