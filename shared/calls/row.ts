import type { Call, Status, Trace } from '../engine/trace'
import { oneLine } from '../text/visible'
import { stringifyJson, textOf } from '../value/json'
import type { Value } from '../value/value'

/** A status, with `ok` split by whether a hook changed the call, and the cases in which there is no outcome. */
export type CallStatus = Status | 'changed' | 'running' | 'unknown'

const PREVIEW_CHARACTERS = 80

export function statusOf({ status, steps, unknown }: Trace): CallStatus {
  if (status !== 'ok') return status
  if (unknown !== undefined) return 'unknown'
  return steps.some(({ effect }) => effect === 'output' || effect === 'arguments') ? 'changed' : 'ok'
}

/** What tells a call from others to the same tool: its arguments' values, or a response's text. */
export function previewOf(call: Call, output: Value | undefined): string {
  if (call.kind === 'response') return oneLine(textOf(output ?? ''), PREVIEW_CHARACTERS)
  const values = Object.entries(call.arguments).map(([key, value]) =>
    typeof value === 'string' ? value : `${key}: ${stringifyJson(value)}`,
  )
  return oneLine(values.join(', '), PREVIEW_CHARACTERS)
}
