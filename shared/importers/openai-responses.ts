import { textField } from '../value/fields'
import type { Value, ValueObject } from '../value/value'
import type { CallJoiner } from './call-joiner'
import { callRecord, errorText, idField } from './fields'
import type { Importer } from './importer'
import { asModelSaw, contentOf, findParts, resultRecord } from './messages'

const TYPES: unknown[] = [
  'function_call',
  'function_call_output',
  'custom_tool_call',
  'custom_tool_call_output',
  'mcp_call',
]

const toolItems = (entry: Value) => findParts(entry, (part) => TYPES.includes(part.type))

function readItem(item: ValueObject, calls: CallJoiner): void {
  const id = idField(item.call_id ?? item.id)
  const isOutput = String(item.type).endsWith('_output')
  if (!isOutput) {
    const args = item.type === 'custom_tool_call' ? { input: item.input ?? '' } : item.arguments
    calls.call(id ?? '', callRecord(calls.idFor(id), textField(item.name), args))
  }
  // An `mcp_call` holds its own result.
  const { output = null, error = null } = item
  if (!isOutput && output === null && error === null) return
  const outcome = error === null ? { output: contentOf(output, calls) } : { error: errorText(error) }
  calls.result(id ?? '', resultRecord(id, undefined, asModelSaw(outcome)))
}

export const openAiResponses: Importer = {
  id: 'openai-responses',
  name: 'OpenAI Responses',
  repeatsCalls: true,
  recognises: (entry) => toolItems(entry).length > 0,
  read(entry, calls) {
    // A stream announces each item before its arguments have come.
    if (entry.type === 'response.output_item.added') return
    for (const item of toolItems(entry)) readItem(item, calls)
  },
}
