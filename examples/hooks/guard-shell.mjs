// A command in Claude Code's convention: the call on standard input, and the answer by exit code or as JSON.
import { json } from 'node:stream/consumers'

/** @typedef {{ tool_name: string, tool_input: { command: string } }} PreToolUse */

const { tool_input: input } = /** @type {PreToolUse} */ (await json(process.stdin))

if (/\bsudo\b/.test(input.command)) {
  console.error('sudo is not allowed')
  process.exitCode = 2
} else if (input.command.startsWith('git push')) {
  const updatedInput = { ...input, command: `${input.command} --dry-run` }
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } }))
}
