import { closingQuote } from '../../../shared/value/json-scan'
import { isObject, type Value } from '../../../shared/value/value'

const QUOTE = 34

function forEachOutsideStrings(text: string, visit: (character: string, offset: number) => void): void {
  for (let offset = 0; offset < text.length; offset++) {
    if (text.charCodeAt(offset) === QUOTE) offset = closingQuote(text, offset)
    else visit(text.charAt(offset), offset)
  }
}

function countMembers(value: Value | undefined): number {
  let count = 0
  if (Array.isArray(value)) for (const item of value) count += countMembers(item)
  else if (isObject(value)) for (const key in value) count += 1 + countMembers(value[key])
  return count
}

/** Whether parsing `text` into `value` lost a member to a later one with the same key. */
export function repeatsKeys(text: string, value: Value): boolean {
  let colons = 0
  forEachOutsideStrings(text, (character) => {
    if (character === ':') colons++
  })
  return colons !== countMembers(value)
}

/** The text of each item of a valid JSON list. */
export function itemTexts(list: string): string[] {
  const items: string[] = []
  let depth = 0
  let start = 0
  forEachOutsideStrings(list, (character, offset) => {
    if (character === ']' || character === '}') depth--
    if (depth === 0 ? character === ']' : depth === 1 && character === ',') {
      items.push(list.slice(start, offset).trim())
      start = offset + 1
    }
    if ((character === '[' || character === '{') && depth++ === 0) start = offset + 1
  })
  return items.filter((item) => item !== '')
}
