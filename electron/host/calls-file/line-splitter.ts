import { isUtf8 } from 'node:buffer'
import type { Line } from '../../../shared/importers/layout'
import { MAX_LINE_BYTES } from '../../../shared/limits'
import { detectEncoding, type Encoding, encodeText } from '../../../shared/text/decode'
import { formatBytes } from '../../../shared/text/format'

export interface LineSink {
  line(line: Line): void
  damage(line: number, message: string): void
}

const LF = 10
const CR = 13

/** A line's text, or undefined where its bytes are not valid. Files that were joined have a byte order mark each. */
export function decodeLine(bytes: Buffer, encoding: Encoding): string | undefined {
  if (encoding === 'utf-8' ? !isUtf8(bytes) : bytes.length % 2 === 1) return undefined
  const text =
    encoding === 'utf-8'
      ? bytes.toString()
      : (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes).toString('utf16le')
  return text.slice(text.startsWith('\ufeff') ? 1 : 0, text.endsWith('\r') ? -1 : undefined)
}

/** Cuts a file's bytes into lines as they arrive, whatever its encoding and line ends. */
export class LineSplitter {
  encoding: Encoding = 'utf-8'
  /** The number of the line that has not ended yet. */
  number = 1
  private separator?: Uint8Array
  private offset = 0
  /** Bytes that cannot be searched yet: the file's first few, or half of a UTF-16 unit. */
  private held = Buffer.alloc(0)
  private pieces: Buffer[] = []
  private length = 0

  constructor(private readonly sink: LineSink) {}

  /** The text after the last line end; undefined where it stops inside a character. */
  get tail(): string | undefined {
    return decodeLine(Buffer.concat([...this.pieces, this.held]), this.encoding)
  }

  /** The caller may use `chunk` again afterwards. */
  push(chunk: Buffer): void {
    const bytes = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk
    if (bytes.length >= 4) this.separator ??= this.separatorFor(bytes)
    const usable = this.separator ? bytes.length - (bytes.length % this.separator.length) : 0
    this.held = Buffer.from(bytes.subarray(usable))
    if (this.separator) this.split(bytes.subarray(0, usable), this.separator)
  }

  end(): void {
    if (!this.separator) this.split(this.held, this.separatorFor(this.held))
    else this.keep(this.held)
    if (this.length > 0) this.endLine(Buffer.alloc(0))
  }

  private separatorFor(start: Buffer): Uint8Array {
    this.encoding = detectEncoding(start).encoding
    const endsWithReturns = !start.includes(LF) && start.subarray(0, -3).includes(CR)
    return encodeText(endsWithReturns ? '\r' : '\n', { encoding: this.encoding, bom: false })
  }

  private split(bytes: Buffer, separator: Uint8Array): void {
    const needle = separator.length === 1 ? (separator[0] ?? LF) : separator
    let start = 0
    for (let end = bytes.indexOf(needle); end >= 0; end = bytes.indexOf(needle, end + 1)) {
      if (end % separator.length !== 0) continue
      this.endLine(bytes.subarray(start, end))
      this.offset += separator.length
      start = end + separator.length
    }
    this.keep(bytes.subarray(start))
  }

  private keep(piece: Buffer): void {
    this.length += piece.length
    if (this.length > MAX_LINE_BYTES) this.pieces = []
    else if (piece.length > 0) this.pieces.push(Buffer.from(piece))
  }

  private endLine(last: Buffer): void {
    const { offset, pieces } = this
    const number = this.number++
    const length = this.length + last.length
    this.offset += length
    this.length = 0
    this.pieces = []
    if (length > MAX_LINE_BYTES) {
      this.sink.damage(number, `it is over the limit of ${formatBytes(MAX_LINE_BYTES)} for a line`)
      return
    }
    const text = decodeLine(pieces.length > 0 ? Buffer.concat([...pieces.splice(0), last]) : last, this.encoding)
    if (text === undefined) this.sink.damage(number, `it is not valid ${this.encoding.toUpperCase()}`)
    else this.sink.line({ text, number, offset, length })
  }
}
