import type { Fix } from '../config/edits'
import { formatCount } from '../text/format'
import { oneLine } from '../text/visible'
import { isObject } from '../value/value'

const shown = (text: string) => oneLine(text.replace(/^\s|\s$/g, '␣'), 80)

/** A name or key in a message. The window sets what is in backticks as code. */
export const quote = (text: string) => `\`${shown(text) || '""'}\``

/** `a, b and c`, with at most `most` of them spelt out. */
export function listOf(items: readonly string[], word: 'and' | 'or' = 'and', most = items.length): string {
  const named = items.length > most + 1 ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items
  return named.length < 2 ? named.join('') : `${named.slice(0, -1).join(', ')} ${word} ${named.at(-1)}`
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `the text "${shown(value)}"`
  if (Array.isArray(value)) return 'a list'
  return isObject(value) ? 'an object' : String(value)
}

export const didYouMean = (guess: string | undefined) => (guess === undefined ? '' : ` Did you mean ${quote(guess)}?`)

export function setFix(pointer: string, value: unknown, title = `Change to ${oneLine(JSON.stringify(value))}`): Fix {
  return { title, edits: [{ op: 'set', pointer, value }] }
}

export function removeFix(pointer: string, title: string): Fix {
  return { title, edits: [{ op: 'remove', pointer }] }
}

export function renameFix(pointer: string, key: string): Fix {
  return { title: `Rename to ${quote(key)}`, edits: [{ op: 'rename', pointer, key }] }
}

export function moveFix(from: string, to: string, title: string): Fix {
  return { title, edits: [{ op: 'move', from, to }] }
}
