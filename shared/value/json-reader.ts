import { LiteralReader } from './literal-reader'
import { numberFrom } from './number'
import { objectFrom, type Value } from './value'

const NUMBER = /-?(?:(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|Infinity)|NaN/y
const WORD = /true|false|null/y
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these in a string
const UNESCAPED = /[^"\\\x00-\x1f]*/y
/** Most keys. A slice this short is a copy. */
const SHORT_STRING = /"[\w -]{0,10}"/y
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y

/** The slow and exact way to read JSON, which also says where it is broken. */
export class JsonReader extends LiteralReader {
  read(): Value {
    const value = this.value()
    this.end()
    return value
  }

  /** Reads values that follow one another, as `jq` prints them. A top-level list gives its items one by one. */
  readEntries(visit: (entry: Value, offset: number) => void): void {
    const readEntry = () => {
      this.peek()
      const start = this.offset
      visit(this.value(), start)
    }
    while (this.peek() !== '') {
      if (this.peek() === '[') this.items(']', readEntry, true)
      else readEntry()
      this.accept(',')
    }
  }

  private value(): Value {
    const next = this.peek()
    if (next === '"') return this.string()
    if (next === '{') return objectFrom(this.items('}', () => this.entry()))
    if (next === '[') return this.items(']', () => this.value())
    const number = this.take(NUMBER)
    if (number !== undefined) return numberFrom(number)
    const word = this.take(WORD) ?? this.expected('a value')
    return word === 'null' ? null : word === 'true'
  }

  private entry(): [string, Value] {
    if (this.peek() !== '"') this.expected('a key in double quotes')
    const key = this.string()
    if (!this.accept(':')) this.expected('":"')
    return [key, this.value()]
  }

  private string(): string {
    const short = this.take(SHORT_STRING)
    if (short !== undefined) return short.slice(1, -1)
    const start = this.offset++
    for (this.take(UNESCAPED); this.text[this.offset] !== '"'; this.take(UNESCAPED)) {
      if (this.text[this.offset] !== '\\') this.expected('a closing quote')
      if (this.take(ESCAPE) === undefined) this.fail('a backslash starts no known escape')
    }
    // Parsing copies the characters, where a slice would keep the whole text alive.
    return JSON.parse(this.text.slice(start, ++this.offset))
  }
}
