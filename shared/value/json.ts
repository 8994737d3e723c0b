import { MAX_NESTING } from '../limits'
import { fromBase64 } from '../text/base64'
import { JsonReader } from './json-reader'
import { scanJson } from './json-scan'
import { BINARY_KEY, BINARY_LOOK_ALIKE, isPlainJson, MAX_ENVELOPE_NESTING, writeJson } from './json-writer'
import { JsonError } from './literal-reader'
import { rememberSource, sourceOf } from './source-text'
import { Binary, isObject, objectFrom, type Value } from './value'

export { JsonError }

function parse(text: string, maxDepth: number, remembersOutput: boolean): Value {
  const { isExact, member } = scanJson(text, maxDepth, remembersOutput ? '"output"' : undefined)
  const value = isExact ? parseNatively(text) : undefined
  if (value === undefined) return new JsonReader(text, maxDepth).read()
  if (member && isObject(value)) rememberSource(value.output, text, member)
  return value
}

function parseNatively(text: string): Value | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Reads JSON as Python does (`NaN` and `Infinity` too), keeping number spellings and key order. */
export function parseJson(text: string, maxDepth = MAX_NESTING): Value {
  return parse(text, maxDepth, false)
}

/** As `parseJson`, for an object whose `output` will never be changed: its text and length then cost next to nothing. */
export function parseCallJson(text: string, maxDepth = MAX_NESTING): Value {
  return parse(text, maxDepth, true)
}

/** What a parser makes of a text, or undefined where it refuses it. */
export function tryParsing(parse: (text: string) => Value, text: string): Value | undefined {
  try {
    return parse(text)
  } catch (error) {
    if (error instanceof JsonError) return undefined
    throw error
  }
}

/** The list or object that a JSON text holds. Any other value stays as it is. */
export function structureIn(value: Value): Value {
  return (typeof value === 'string' && /^\s*[[{]/.test(value) ? tryParsing(parseJson, value) : undefined) ?? value
}

/** Writes any plain structure that holds values. Binary data becomes `{"$binary": base64}`. */
export function stringifyJson(value: unknown, indent = 0): string {
  if (indent > 10 || !isPlainJson(value)) return writeJson(value, indent, false)
  return JSON.stringify(value, null, indent) ?? 'null'
}

/** What the model reads: a string itself, and the JSON of anything else. */
export function textOf(value: Value): string {
  return typeof value === 'string' ? value : (sourceOf(value)?.text ?? stringifyJson(value))
}

/** JSON from which `decodeValue` gets the same value back, binary data included. */
export function encodeValue(value: unknown): string {
  return isPlainJson(value) ? (JSON.stringify(value) ?? 'null') : writeJson(value, 0, true)
}

export function decodeValue(text: string): Value {
  const value = parseCallJson(text, MAX_ENVELOPE_NESTING)
  return text.includes(BINARY_KEY) ? reviveBinary(value) : value
}

/** The second half of `decodeValue`, for JSON that has already been parsed. */
export function reviveBinary(value: Value): Value {
  if (Array.isArray(value)) return value.map(reviveBinary)
  if (!isObject(value)) return value
  const entries = Object.entries(value)
  const data = entries.length === 1 ? value[BINARY_KEY] : undefined
  const bytes = typeof data === 'string' ? fromBase64(data) : undefined
  if (bytes) return new Binary(bytes)
  const unescaped = (key: string) => (key !== BINARY_KEY && BINARY_LOOK_ALIKE.test(key) ? key.slice(1) : key)
  return objectFrom(entries.map(([key, item]) => [unescaped(key), reviveBinary(item)]))
}
