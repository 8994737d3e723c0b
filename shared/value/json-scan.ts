import { numberFrom } from './number'

/** A list or object that is a member of the top-level object, written with no white space. */
export interface CompactMember {
  start: number
  end: number
  commas: number
  colons: number
  /** It has a number that Python spells otherwise, such as `1e-7`. */
  hasRespeltNumber: boolean
}

const SPACE = 32
const QUOTE = 34
const COMMA = 44
const MINUS = 45
const POINT = 46
const ZERO = 48
const NINE = 57
const COLON = 58
const CAPITAL_E = 69
const OPEN_LIST = 91
const BACKSLASH = 92
const CLOSE_LIST = 93
const SMALL_E = 101
const OPEN_OBJECT = 123
const CLOSE_OBJECT = 125
const NUMBER_TAIL = /[\d.eE+-]*/y
const MAY_BE_INDEX = /[\d\\u]+"/y

/** Where the string that starts at `open` ends; the text's length if it never does. */
export function closingQuote(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1
    while (text.charCodeAt(before) === BACKSLASH) before--
    if ((at - before) % 2 === 1) return at
  }
  return text.length
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : -1
}

/** Where a number ends, if it is short and ordinary enough for JavaScript and Python both to spell it just so. */
function plainNumberEnd(text: string, start: number): number {
  let end = start + 1
  let hasPoint = false
  let next = text.charCodeAt(end)
  for (; (next >= ZERO && next <= NINE) || next === POINT; next = text.charCodeAt(++end)) hasPoint ||= next === POINT
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start
  if (end - start > 15 || next === SMALL_E || next === CAPITAL_E) return -1
  if (!hasPoint) return first > start && text.charCodeAt(first) === ZERO ? -1 : end
  return text.charCodeAt(end - 1) === ZERO || text.startsWith('0.0000', first) ? -1 : end
}

/**
 * Finds out whether `JSON.parse` would lose nothing of a text: no number's spelling, and no key's place (it moves `"2"`
 * to the front). It does not check the syntax. On the way it measures the member whose quoted key is `wanted`.
 */
export function scanJson(
  text: string,
  maxDepth: number,
  wanted?: string,
): { isExact: boolean; member?: CompactMember } {
  let member: CompactMember | undefined
  let depth = 0
  let lastString = 0
  let start = -1
  let commas = 0
  let colons = 0
  let hasRespeltNumber = false
  for (let at = 0; at < text.length; at++) {
    const next = text.charCodeAt(at)
    if (next === QUOTE) {
      lastString = at
      at = closingQuote(text, at)
    } else if (next === COMMA) commas++
    else if (next === COLON) {
      colons++
      const first = text.charCodeAt(lastString + 1)
      const mayMove = (first <= NINE || first === BACKSLASH) && endOf(MAY_BE_INDEX, text, lastString + 1) >= 0
      if (mayMove) return { isExact: false }
      if (depth === 1) {
        const isWanted = wanted !== undefined && text.startsWith(wanted, lastString)
        // A later key that is the same, perhaps in escapes, replaces the member.
        if (isWanted || text.slice(lastString, at).includes('\\')) member = undefined
        start = isWanted ? at + 1 : -1
        commas = colons = 0
        hasRespeltNumber = false
      }
    } else if ((next >= ZERO && next <= NINE) || next === MINUS) {
      let end = plainNumberEnd(text, at)
      if (end < 0) {
        end = endOf(NUMBER_TAIL, text, at)
        const number = numberFrom(text.slice(at, end))
        if (typeof number !== 'number') return { isExact: false }
        hasRespeltNumber ||= Math.abs(number) < 1e-4
      }
      at = end - 1
    } else if (next === OPEN_LIST || next === OPEN_OBJECT) {
      if (++depth > maxDepth) return { isExact: false }
    } else if (next === CLOSE_LIST || next === CLOSE_OBJECT) {
      if (--depth === 1 && start >= 0) member = { start, end: at + 1, commas, colons, hasRespeltNumber }
    } else if (next <= SPACE) start = -1
  }
  return { isExact: true, member }
}
