import type { Watchdog } from '../engine/ports'
import { compilePattern } from '../regex/python-regex'

const BASE_LIMIT_MS = 1000
const CHARACTERS_PER_EXTRA_MS = 2000
const CHEAP_STEPS = 1e8

/** How long a pattern may search a text of this length before the watchdog stops it. */
export const searchLimitMs = (length: number): number => BASE_LIMIT_MS + Math.floor(length / CHARACTERS_PER_EXTRA_MS)

/**
 * The longest text on which backtracking is sure to be quick. With no repeated group and no back-reference,
 * k quantifiers try at most n^(k+1) positions for each choice among the alternatives.
 */
function cheapLength(source: string): number {
  if (/\\[1-9k]|\(\?P=|\(\?[a-z]*x|\(\?#/.test(source)) return -1
  const syntax = source.replace(/\\./gs, 'x').replace(/\((\?[a-zA-Z:=!<])/g, '(')
  if (/\)[*+?{]/.test(syntax)) return -1
  const count = (marks: RegExp) => syntax.match(marks)?.length ?? 0
  return (CHEAP_STEPS / 2 ** count(/\|/g) / Math.max(1, source.length / 16)) ** (1 / (count(/[*+?{]/g) + 1)) - 1
}

/** A config's regular expression, which cannot hang its caller. */
export class Pattern {
  readonly regex: RegExp
  readonly #cheapLength: number

  constructor(
    readonly source: string,
    options?: { ignoreCase?: boolean },
  ) {
    this.regex = compilePattern(source, options)
    this.#cheapLength = cheapLength(source)
  }

  /** Runs `search` on `length` characters. The watchdog costs about 0.1 ms, so a cheap search goes without it. */
  guard<T>(watchdog: Watchdog, length: number, search: () => T): T {
    return length <= this.#cheapLength ? search() : watchdog(search, searchLimitMs(length))
  }

  test(watchdog: Watchdog, text: string): boolean {
    return this.guard(watchdog, text.length, () => text.search(this.regex) >= 0)
  }
}
