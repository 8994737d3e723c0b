import { diffArrays } from 'diff'

const LINE_END = /\r\n?|\n/g
const MAX_CHANGED_LINES = 2000

/**
 * The editor holds one kind of line end. Where a file mixes them, this gives the lines that did not change their own
 * ends back, so that saving changes only what the user did.
 */
export function keepLineEnds(original: string, edited: string): string {
  const originalEnds = original.match(LINE_END) ?? []
  const editedEnds = edited.match(LINE_END) ?? []
  if (isUniform(originalEnds)) return edited
  const lines = edited.split(LINE_END)
  const changes = diffArrays(original.split(LINE_END), lines, { maxEditLength: MAX_CHANGED_LINES })
  if (!changes) return edited

  const ends: (string | undefined)[] = []
  let position = 0
  for (const { added, removed, count } of changes) {
    for (let line = 0; line < count && !removed; line++) ends.push(added ? undefined : originalEnds[position + line])
    if (!added) position += count
  }
  return lines
    .map((line, index) => line + (index < editedEnds.length ? (ends[index] ?? editedEnds[index]) : ''))
    .join('')
}

/** The editor can hold LF and CRLF, but turns a lone CR into one of those. */
const isUniform = (ends: string[]) => ends.every((end) => end === ends[0] && end !== '\r')
