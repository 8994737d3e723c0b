import { isNumeric } from '../../../shared/value/equal'
import { textOf } from '../../../shared/value/json'
import { Binary, isObject, mapLeaves, objectFrom, type Value, type ValueObject } from '../../../shared/value/value'
import { blobText, isMedia } from '../mcp/tool-result'

export type Redact = (value: Value) => Value

/** Members that hold the protocol's own words, without which a client would refuse the reply, and their forms. */
const PROTOCOL_WORDS = new Map([
  ['type', /^(?:text|image|audio|resource|resource_link)$/],
  ['mimeType', /^[\w.+-]+\/[\w.+-]+$/],
  ['isError', /^(?:true|false)$/],
  ['code', /^-?\d+$/],
  ['size', /^\d+$/],
  ['priority', /^[\d.]+$/],
  ['audience', /^\[(?:"(?:user|assistant)",?)*\]$/],
  ['lastModified', /^[\dTZ:.+-]+$/],
])
const PROTOCOL_PARTS = new Set(['resource', 'annotations'])
const SHORTEST_SECRET = 3
/** Past this many comparisons a structure is taken to hold a remnant. */
const MAX_SEARCH = 2e9

export const mapMembers = (object: ValueObject, change: (value: Value, key: string) => Value): ValueObject =>
  objectFrom(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

/** The base64 member of an image, a sound or a blob, as it should be sent. */
function encodedMember(object: ValueObject, redact: Redact): [string, string] | undefined {
  if (isMedia(object) && typeof object.data === 'string') return ['data', object.data]
  if (typeof object.blob !== 'string' || !('uri' in object)) return undefined
  const text = blobText(object)
  const redacted = text === undefined ? text : textOf(redact(text))
  return ['blob', redacted === text ? object.blob : Buffer.from(redacted ?? '').toString('base64')]
}

/** Redacts a server's own data. Base64 is hidden from the patterns meanwhile: a match in it would be chance. */
function redactData(data: Value, redact: Redact): Value {
  const hidden = new Map<Value, string>()
  function hide(value: Value): Value {
    if (Array.isArray(value)) return value.map(hide)
    if (!isObject(value)) return value
    const [name, encoded = ''] = encodedMember(value, redact) ?? []
    return mapMembers(value, (member, key) => {
      if (key !== name) return hide(member)
      const standIn = new Binary(new Uint8Array())
      hidden.set(standIn, encoded)
      return standIn
    })
  }
  const redacted = redact(hide(data))
  return hidden.size === 0 ? redacted : mapLeaves(redacted, (leaf) => hidden.get(leaf) ?? leaf)
}

/** Redacts a result, an error or a content block, and leaves its protocol's keys and words alone. */
export function redactPart(part: ValueObject, redact: Redact): ValueObject {
  const [name, encoded = ''] = encodedMember(part, redact) ?? []
  const inner = (value: Value) => (isObject(value) ? redactPart(value, redact) : redactData(value, redact))
  return mapMembers(part, (value, key) => {
    if (key === name) return encoded
    if (PROTOCOL_WORDS.get(key)?.test(textOf(value))) return value
    if (key === 'content' && Array.isArray(value)) return value.map(inner)
    return PROTOCOL_PARTS.has(key) ? inner(value) : redactData(value, redact)
  })
}

/** Every text and number in a value. */
export function leavesOf(value: Value): string[] {
  const leaves = new Set<string>()
  mapLeaves(value, (leaf) => {
    if (typeof leaf === 'string' || isNumeric(leaf)) leaves.add(textOf(leaf))
    return leaf
  })
  return [...leaves]
}

/**
 * Whether a value still holds something that redaction took out of the text. A pattern such as `password: \S+` finds
 * the secret in a sentence, and misses it in `{"password": …}`.
 */
export function holdsRemnant(value: Value, before: string, after: string): boolean {
  const leaves = leavesOf(value).filter(({ length }) => length >= SHORTEST_SECRET)
  if (leaves.length * before.length > MAX_SEARCH) return true
  return leaves.some((leaf) => before.includes(leaf) && !after.includes(leaf))
}
