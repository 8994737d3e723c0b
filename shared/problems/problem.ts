import type { ConfigDocument, Location } from '../config/document'
import type { Fix } from '../config/edits'
import type { Span } from '../config/syntax-tree'
import { plural } from '../text/format'

/** An error stops the config loading, or leaves a call unguarded. A note (`info`) needs no action. */
export type Severity = 'error' | 'warning' | 'info'

export interface ProblemFix extends Fix {
  /** The fix changes how the file is saved, which no edit of its text can do. */
  savesAsUtf8?: true
  /** The fix mends nothing: it says that the problem does not apply to this file. */
  silences?: true
}

export interface Problem extends Location {
  code: string
  severity: Severity
  message: string
  pointer: string
  fixes: ProblemFix[]
}

/** A problem that has yet to be given its place in the text. */
export interface Finding extends Pick<Problem, 'code' | 'severity' | 'message' | 'pointer'> {
  /** What to underline. By default a plain value, or else the key or the opening bracket of a list or an object. */
  at?: 'key' | Span
  fixes?: ProblemFix[]
}

export function placeFinding(document: ConfigDocument, { at, fixes = [], ...finding }: Finding): Problem {
  const { offset, length } = typeof at === 'object' ? at : underline(document, finding.pointer, at)
  return { ...finding, offset, length, ...document.positionAt(offset), fixes }
}

function underline(document: ConfigDocument, pointer: string, at?: 'key'): Span {
  const isBracket = ({ offset }: Span) => /[[{]/.test(document.text.charAt(offset))
  const value = document.locate(pointer)
  const span = at === 'key' || isBracket(value) ? document.locate(pointer, 'key') : value
  return isBracket(span) ? { offset: span.offset, length: 1 } : span
}

/** Such as "1 error, 2 warnings". */
export function countProblems(problems: readonly Pick<Problem, 'severity'>[]): string {
  const counts = Object.entries({ error: 'error', warning: 'warning', info: 'note' }).flatMap(([kind, word]) => {
    const count = problems.filter(({ severity }) => severity === kind).length
    return count > 0 ? plural(count, word) : []
  })
  return counts.join(', ') || 'No problems'
}
