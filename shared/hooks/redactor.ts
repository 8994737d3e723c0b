import { Pattern } from '../conditions/pattern'
import type { Watchdog } from '../engine/ports'
import { compileReplacement } from '../regex/python-regex'
import { stringifyJson, textOf } from '../value/json'
import { Binary, isObject, objectFrom, type Value } from '../value/value'

/** Replaces one pattern's matches, in text or throughout a structure. */
export class Redactor {
  readonly #pattern: Pattern
  readonly #replacement: (match: RegExpExecArray) => string
  #count = 0

  constructor(source: string, replacement: string) {
    this.#pattern = new Pattern(source, { ignoreCase: true })
    this.#replacement = compileReplacement(replacement, this.#pattern.regex)
  }

  /** Gives the same value back where nothing matches. Binary data is not searched. */
  redact(value: Value, watchdog: Watchdog, length = textOf(value).length): { value: Value; count: number } {
    this.#count = 0
    const redacted = this.#pattern.guard(watchdog, length, () => this.#inValue(value))
    return { value: this.#count > 0 ? redacted : value, count: this.#count }
  }

  #inText(text: string): string {
    if (text.search(this.#pattern.regex) < 0) return text
    let redacted = ''
    let end = 0
    for (const match of text.matchAll(this.#pattern.regex)) {
      redacted += text.slice(end, match.index) + this.#replacement(match)
      end = match.index + match[0].length
      this.#count++
    }
    return redacted + text.slice(end)
  }

  #inValue(value: Value): Value {
    if (value instanceof Binary) return value
    if (Array.isArray(value)) return value.map((item) => this.#inValue(item))
    if (!isObject(value)) {
      const text = textOf(value)
      const redacted = this.#inText(text)
      return redacted === text ? value : redacted
    }
    const taken = new Set(Object.keys(value))
    return objectFrom(
      Object.entries(value).map(([key, item]) => [
        this.#inKey(key, taken),
        this.#acrossMember(key, item) ?? this.#inValue(item),
      ]),
    )
  }

  /** Keys that redact to the same text are numbered, so that no member is lost. */
  #inKey(key: string, taken: Set<string>): string {
    const redacted = this.#inText(key)
    if (redacted === key) return key
    const free = taken.has(redacted) ? `${redacted} ${taken.size}` : redacted
    taken.add(free)
    return free
  }

  /** A pattern such as `"password":\s*"[^"]*"` is written for JSON text. It takes the member's whole value. */
  #acrossMember(key: string, item: Value): string | undefined {
    if (Array.isArray(item) || isObject(item) || item instanceof Binary) return undefined
    const name = stringifyJson(key)
    const text = stringifyJson(item)
    for (const start of [`${name}:`, `${name}: `]) {
      if ((start + text).search(this.#pattern.regex) < 0) continue
      for (const match of (start + text).matchAll(this.#pattern.regex)) {
        if (match.index >= name.length - 1) break
        if (match.index + match[0].length <= start.length) continue
        this.#count++
        return this.#replacement(match)
      }
    }
    return undefined
  }
}
