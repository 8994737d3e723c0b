const HIGH_SURROGATE = /[\ud800-\udbff]/

const widthAt = (text: string, index: number) => ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1)

/** Python's `len` of a string. */
export function countCodePoints(text: string): number {
  const first = text.search(HIGH_SURROGATE)
  if (first < 0) return text.length
  let count = first
  for (let index = first; index < text.length; index += widthAt(text, index)) count++
  return count
}

/** Python's `text[:count]`, which never splits a surrogate pair. */
export function takeCodePoints(text: string, count: number): string {
  if (count >= text.length) return text
  let end = 0
  for (let taken = 0; taken < count && end < text.length; taken++) end += widthAt(text, end)
  return text.slice(0, end)
}
