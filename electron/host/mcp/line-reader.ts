import { MAX_LINE_BYTES } from '../../../shared/limits'

const LF = 10
/** Enough of each end of an oversized line to find its id. */
const END_BYTES = 512

export interface LineListener {
  /** A line's bytes, with its line end. */
  line(bytes: Buffer): void
  /** A line over the limit, of which only the two ends were kept. */
  oversized(ends: string): void
}

/** Cuts a stream into lines without decoding them, so that they can be relayed as they came. */
export class LineReader {
  #pieces: Buffer[] = []
  #length = 0

  constructor(
    private readonly listener: LineListener,
    private readonly limit = MAX_LINE_BYTES,
  ) {}

  push(chunk: Buffer): void {
    let start = 0
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      this.#keep(chunk.subarray(start, end + 1))
      start = end + 1
      this.#endLine()
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start))
  }

  end(): void {
    if (this.#length > 0) this.push(Buffer.of(LF))
  }

  #keep(piece: Buffer): void {
    this.#pieces.push(piece)
    this.#length += piece.length
    if (this.#length <= this.limit) return
    const last = Buffer.concat(this.#pieces.slice(-2))
    this.#pieces = [Buffer.concat(this.#pieces, Math.min(END_BYTES, this.limit)), last.subarray(-END_BYTES)]
  }

  #endLine(): void {
    const [first] = this.#pieces
    const bytes = first && this.#pieces.length === 1 ? first : Buffer.concat(this.#pieces)
    const isOversized = this.#length > this.limit
    this.#pieces = []
    this.#length = 0
    if (isOversized) this.listener.oversized(bytes.toString())
    else this.listener.line(bytes)
  }
}
