import { formatCount } from './format'

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

export const asSentence = (text: string): string => (/[.!?…]”?$/.test(text) ? text : `${text}.`)

/** `a, b and c`, with at most `most` of them spelt out. */
export function listOf(items: readonly string[], word: 'and' | 'or' = 'and', most = items.length): string {
  const named = items.length > most + 1 ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items
  return named.length < 2 ? named.join('') : `${named.slice(0, -1).join(', ')} ${word} ${named.at(-1)}`
}
