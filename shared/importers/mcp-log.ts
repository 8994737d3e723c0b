import type { CallRecord } from '../recording/record'
import { objectField, textField } from '../value/fields'
import { stringifyJson, structureIn, textOf } from '../value/json'
import { isObject, type Value, type ValueObject } from '../value/value'
import type { CallJoiner, Outcome } from './call-joiner'
import { callRecord, errorText, idField } from './fields'
import type { Importer } from './importer'
import { contentOf, findParts, resultRecord } from './messages'

const isToolResult = (result: Value | undefined) =>
  isObject(result) && (Array.isArray(result.content) || 'structuredContent' in result)

const isMessage = (part: ValueObject) =>
  'jsonrpc' in part ||
  typeof part.method === 'string' ||
  ('id' in part && !('name' in part) && isToolResult(part.result))

function outcomeOf(reply: ValueObject, calls: CallJoiner): Outcome {
  if (reply.error) return { error: errorText(reply.error) }
  const { content, structuredContent, isError } = objectField(reply.result ?? reply)
  const text = contentOf(content, calls)
  const output = typeof text === 'string' && text !== '' ? text : (structuredContent ?? text)
  return isError === true ? { error: textOf(output) } : { output }
}

/** The structure that ToolUniverse's server sent as JSON text. It wraps plain text as `{"result": …}`. */
export function toolUniverseOutput(output: Value): Value {
  const parsed = structureIn(output)
  const text =
    isObject(parsed) && parsed !== output && Object.keys(parsed).length === 1 ? textField(parsed.result) : undefined
  return text ?? parsed
}

/** ToolUniverse's server hides its tools behind `execute_tool`. */
function insideToolUniverse(record: CallRecord): CallRecord {
  const { id, name, arguments: outer } = record.call
  if (name !== 'execute_tool' || typeof outer.tool_name !== 'string') return record
  const inner = callRecord(id, outer.tool_name, outer.arguments)
  const caveats = [...(record.caveats ?? []), ...(inner.caveats ?? [])]
  if (typeof record.output !== 'string') return { ...record, call: inner.call, caveats }
  return {
    ...record,
    call: inner.call,
    output: toolUniverseOutput(record.output),
    caveats: [...caveats, 'estimated_output'],
  }
}

function readMessage(message: ValueObject, entry: ValueObject, calls: CallJoiner): void {
  const id = idField(message.id)
  const key = stringifyJson(message.id)
  if (message.method === 'tools/call') {
    const { name, arguments: args } = objectField(message.params)
    calls.call(key, { ...callRecord(calls.idFor(id), textField(name), args), started_at: textField(entry.timestamp) })
    // MCP Inspector keeps the reply beside the request.
    if (isObject(entry.response)) calls.result(key, resultRecord(id, undefined, outcomeOf(entry.response, calls)))
    return
  }
  // Each side numbers its own requests, so the id alone does not show that a reply is to a tool call.
  const isReply = isToolResult(message.result) || ('error' in message && calls.isWaiting(key))
  if (isReply) calls.result(key, resultRecord(id, undefined, outcomeOf(message, calls)))
}

const messagesOf = ({ response, ...rest }: ValueObject) => {
  const messages = findParts(rest, isMessage)
  return messages.length > 0 ? messages : findParts(response ?? null, isMessage)
}

export const mcpLog: Importer = {
  id: 'mcp',
  name: 'MCP JSON-RPC log',
  recognises: (entry) =>
    messagesOf(entry).some(({ method, result }) => method === 'tools/call' || isToolResult(result)),
  read(entry, calls) {
    for (const message of messagesOf(entry)) readMessage(message, entry, calls)
  },
  finish: insideToolUniverse,
}
