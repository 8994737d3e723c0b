import type { CompactMember } from './json-scan'
import type { Value } from './value'

/** What the JSON that an output was read from says about it, which saves a replay writing and measuring it again. */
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
