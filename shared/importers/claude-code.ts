import { textField } from '../value/fields'
import { isResult, readBlock, toolBlocks } from './anthropic'
import type { Importer } from './importer'

export const claudeCodeTranscript: Importer = {
  id: 'claude-code',
  name: 'Claude Code transcript',
  repeatsCalls: true,
  recognises: ({ type, message }) =>
    (type === 'user' || type === 'assistant') && toolBlocks(message ?? null).length > 0,
  read(entry, calls) {
    const blocks = toolBlocks(entry.message ?? null)
    const context = { run: textField(entry.sessionId ?? entry.session_id), started_at: textField(entry.timestamp) }
    // The structured output is what Claude Code's own hooks receive. A line has one, so it can serve only one result.
    const structured = blocks.filter(isResult).length === 1 ? (entry.toolUseResult ?? entry.tool_use_result) : undefined
    for (const block of blocks) readBlock(block, calls, context, structured)
  },
}
