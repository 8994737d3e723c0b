import { MAX_NESTING } from '../limits'
import { fromBase64 } from '../text/base64'
import { JsonReader } from './json-reader'
import { BINARY_KEY, BINARY_LOOK_ALIKE, isPlainJson, MAX_ENVELOPE_NESTING, writeJson } from './json-writer'
import { numberFrom } from './number'
import { Binary, isObject, objectFrom, type Value } from './value'

export { JsonError } from './literal-reader'

/** Numbers that JavaScript might respell or round. One inside a string only costs the slow path. */
const DOUBTFUL_NUMBER =
  /[:,[]\s*(-?\d+(?:\.\d*0|(?:\.\d+)?[eE][+-]?\d+)|-?\d[\d.]{15,}|-0|-?0\.000000\d+)(?=\s*[,\]}])/g

function keepsNumbers(text: string): boolean {
  DOUBTFUL_NUMBER.lastIndex = 0
  for (let match = DOUBTFUL_NUMBER.exec(text); match; match = DOUBTFUL_NUMBER.exec(text)) {
    if (typeof numberFrom(match[1] ?? '') !== 'number') return false
  }
  return true
}

/** False where it is too deep, or where JavaScript may have moved a key such as `"2"` to the front. */
function keepsShape(value: object, levels: number): boolean {
  if (levels === 0) return false
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === 'object' && item && !keepsShape(item, levels - 1)) return false
    return true
  }
  for (const key in value) {
    const first = key.charCodeAt(0)
    if (first <= 57 && first >= 48) return false
    const item = (value as Record<string, unknown>)[key]
    if (typeof item === 'object' && item && !keepsShape(item, levels - 1)) return false
  }
  return true
}

function parseNatively(text: string, maxDepth: number): Value | undefined {
  if (!keepsNumbers(text)) return undefined
  try {
    const value: Value = JSON.parse(text)
    if (typeof value === 'number') return undefined
    return typeof value !== 'object' || value === null || keepsShape(value, maxDepth) ? value : undefined
  } catch {
    return undefined
  }
}

/** Reads JSON as Python does (`NaN` and `Infinity` too), keeping number spellings and key order. */
export function parseJson(text: string, maxDepth = MAX_NESTING): Value {
  return parseNatively(text, maxDepth) ?? new JsonReader(text, maxDepth).read()
}

/** Writes any plain structure that holds values. Binary data becomes `{"$binary": base64}`. */
export function stringifyJson(value: unknown, indent = 0): string {
  if (indent > 10 || !isPlainJson(value)) return writeJson(value, indent, false)
  return JSON.stringify(value, null, indent) ?? 'null'
}

/** What the model reads: a string itself, and the JSON of anything else. */
export function textOf(value: Value): string {
  return typeof value === 'string' ? value : stringifyJson(value)
}

/** JSON from which `decodeValue` gets the same value back, binary data included. */
export function encodeValue(value: unknown): string {
  return isPlainJson(value) ? (JSON.stringify(value) ?? 'null') : writeJson(value, 0, true)
}

export function decodeValue(text: string): Value {
  const value = parseJson(text, MAX_ENVELOPE_NESTING)
  return text.includes(BINARY_KEY) ? reviveBinary(value) : value
}

function reviveBinary(value: Value): Value {
  if (Array.isArray(value)) return value.map(reviveBinary)
  if (!isObject(value)) return value
  const entries = Object.entries(value)
  const data = entries.length === 1 ? value[BINARY_KEY] : undefined
  const bytes = typeof data === 'string' ? fromBase64(data) : undefined
  if (bytes) return new Binary(bytes)
  const unescaped = (key: string) => (key !== BINARY_KEY && BINARY_LOOK_ALIKE.test(key) ? key.slice(1) : key)
  return objectFrom(entries.map(([key, item]) => [unescaped(key), reviveBinary(item)]))
}
