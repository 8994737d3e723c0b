import { hashText } from '../text/hash'
import { textField } from '../value/fields'
import { stringifyJson } from '../value/json'
import { callRecord, errorText, idField } from './fields'
import type { Importer } from './importer'

export const hookLog: Importer = {
  id: 'hook-log',
  name: 'hook log',
  recognises: (entry) => typeof entry.tool_name === 'string' && ('hook_event_name' in entry || 'tool_input' in entry),
  read(entry, calls) {
    const name = textField(entry.tool_name)
    const event = textField(entry.hook_event_name)
    if (!name || (event && !/^(?:Pre|Post)ToolUse/.test(event))) return
    const id = idField(entry.tool_use_id)
    const run = textField(entry.session_id)
    // Older logs have no id, so the two events of a call are known by what they have in common.
    const key = id ?? hashText(stringifyJson([run, name, entry.tool_input]))
    const { tool_response: output, error = null } = entry
    const hasResult = output !== undefined || error !== null
    const record = { ...callRecord(id ?? '', name, entry.tool_input), run, started_at: textField(entry.timestamp) }
    const outcome = error === null ? { output } : { error: errorText(error) }
    if (!calls.isWaiting(key) || (!hasResult && !id && event !== 'PostToolUse')) {
      record.call.id = calls.idFor(id)
      calls.call(key, record)
    }
    if (hasResult) calls.result(key, { ...record, ...outcome })
  },
}
