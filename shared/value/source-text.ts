import { MAX_NESTING } from '../limits'
import type { CompactMember } from './json-scan'
import { Binary, ExactNumber, type Value } from './value'

/** An output's compact JSON and, where it follows from that, its length. They save writing and measuring it again. */
interface Source {
  text: string
  pythonLength?: number
}

const sources = new WeakMap<object, Source>()

/** Outside the commonest scripts and signs, all of which Python prints as they are. A backslash is outside too. */
const UNCOMMON = /[^ -[\]-~\xa1-\xac\xae-\u0377\u0391-\u03a1\u03a3-\u052f\u2010-\u2027\u2190-\u2426\u4e00-\u9fa5]/
/** What `JSON.stringify` may write in another way. */
const RESPELT = /\\[u/]|\p{Surrogate}/u

function countKeys(value: Value | undefined): number {
  if (typeof value !== 'object' || value === null) return 0
  let count = 0
  if (Array.isArray(value)) for (const item of value) count += countKeys(item)
  else for (const key in value) count += 1 + countKeys((value as Record<string, Value>)[key])
  return count
}

export function rememberSource(value: Value | undefined, json: string, member: CompactMember): void {
  // Fewer keys than colons means that a key came twice.
  if (typeof value !== 'object' || value === null || countKeys(value) !== member.colons) return
  const text = json.slice(member.start, member.end)
  if (!member.hasRespeltNumber && !UNCOMMON.test(text)) {
    // Python adds a space to each separator, and `True`, `False` and `None` are as long as JSON's words.
    sources.set(value, { text, pythonLength: text.length + member.commas + member.colons })
  } else if (!RESPELT.test(text)) sources.set(value, { text })
}

export function sourceOf(value: Value): Source | undefined {
  return typeof value === 'object' && value !== null ? sources.get(value) : undefined
}

/** The commas and colons in a value's JSON. NaN where `JSON.stringify` and Python would spell a part differently. */
function countSeparators(value: Value | undefined, depth: number): number {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return 0
  if (typeof value === 'number') {
    const size = Math.abs(value)
    return size === 0 || (size >= 1e-4 && size < 1e21) ? 0 : Number.NaN
  }
  if (value === undefined || depth > MAX_NESTING) return Number.NaN
  let count = 0
  if (Array.isArray(value)) for (const item of value) count += 1 + countSeparators(item, depth + 1)
  else if (value instanceof ExactNumber || value instanceof Binary) return Number.NaN
  else for (const key in value) count += 2 + countSeparators(value[key], depth + 1)
  // The last item has no comma.
  return Math.max(count - 1, 0)
}

/** As `sourceOf`, but writes the JSON of an everyday list or object that was read from none. */
export function writtenSourceOf(value: Value): Source | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  const read = sources.get(value)
  if (read) return read
  const separators = countSeparators(value, 0)
  if (Number.isNaN(separators)) return undefined
  const text = JSON.stringify(value)
  return UNCOMMON.test(text) ? { text } : { text, pythonLength: text.length + separators }
}
