import type { ConfigDocument, Location } from '../config/document'
import type { Fix } from '../config/edits'
import type { Span } from '../config/syntax-tree'

/** An error stops the config loading, or leaves a call unguarded. A note (`info`) needs no action. */
export type Severity = 'error' | 'warning' | 'info'

export interface Problem extends Location {
  code: string
  severity: Severity
  message: string
  pointer: string
  fixes: Fix[]
}

/** A problem that has yet to be given its place in the text. */
export interface Finding extends Pick<Problem, 'code' | 'severity' | 'message' | 'pointer'> {
  /** What to underline. By default a plain value, or else the key or the opening bracket of a list or an object. */
  at?: 'key' | Span
  fixes?: Fix[]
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
