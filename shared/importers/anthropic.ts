import type { CallRecord } from '../recording/record'
import { textField } from '../value/fields'
import { textOf } from '../value/json'
import type { Value, ValueObject } from '../value/value'
import type { CallJoiner } from './call-joiner'
import { callRecord, idField } from './fields'
import type { Importer } from './importer'
import { asModelSaw, contentOf, findParts, resultRecord } from './messages'

// Tools that the API runs itself have a prefix: `server_tool_use`, `mcp_tool_result`, `web_search_tool_result`.
const isUse = ({ type }: ValueObject) => typeof type === 'string' && type.endsWith('tool_use')
export const isResult = ({ type }: ValueObject) => typeof type === 'string' && type.endsWith('tool_result')

export const toolBlocks = (entry: Value) => findParts(entry, (part) => isUse(part) || isResult(part))

export function readBlock(
  block: ValueObject,
  calls: CallJoiner,
  context: Pick<CallRecord, 'run' | 'started_at'> = {},
  structured?: Value,
): void {
  if (isUse(block)) {
    const id = idField(block.id)
    calls.call(id ?? '', { ...callRecord(calls.idFor(id), textField(block.name), block.input), ...context })
    return
  }
  const id = idField(block.tool_use_id)
  const outcome =
    block.is_error === true
      ? { error: textOf(contentOf(block.content, calls)) }
      : { output: structured ?? contentOf(block.content, calls) }
  calls.result(id ?? '', { ...resultRecord(id, undefined, asModelSaw(outcome)), ...context })
}

export const anthropicMessages: Importer = {
  id: 'anthropic',
  name: 'Anthropic Messages',
  repeatsCalls: true,
  recognises: (entry) => toolBlocks(entry).length > 0,
  read(entry, calls) {
    for (const block of toolBlocks(entry)) readBlock(block, calls)
  },
}
