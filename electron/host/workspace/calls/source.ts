import { emptySummary } from '../../../../shared/importers/summary'
import type { CallRecord } from '../../../../shared/recording/record'
import { messageOf } from '../../../../shared/text/errors'
import { CallsIndex, type IndexUpdate } from '../../calls-file/calls-index'
import type { CallEntry } from './entry'

/** An open calls file, which is followed as it grows. */
export class CallSource {
  /** By their place in the file. */
  entries: CallEntry[] = []
  /** How much of the file has been read, until all of it has been once. */
  loading: number | undefined = 0
  /** Its calls, with any that are held in memory. */
  size = 0
  bytes = 0
  /** When more arrived than it had when it was opened, in milliseconds since 1970. */
  grewAt: number | undefined
  /** Why the file could not be read to its end, or written to. */
  fault: string | undefined
  isClosed = false
  readonly #index: CallsIndex

  constructor(
    readonly path: string,
    private readonly onUpdate: (source: CallSource, update?: IndexUpdate) => void,
  ) {
    this.#index = new CallsIndex(path, (update) => {
      this.bytes = update.totalBytes
      if (this.loading === undefined) this.grewAt = Date.now()
      else this.loading = update.bytesRead / (update.totalBytes || 1)
      if (update.reset) this.fault = undefined
      onUpdate(this, update)
    })
  }

  get summary() {
    return this.isClosed ? emptySummary() : this.#index.summary
  }

  /** Reads to the end of the file, and follows it from there. */
  async load(): Promise<void> {
    try {
      await this.#index.load()
      this.#index.follow((error) => this.report(messageOf(error)))
    } finally {
      this.loading = undefined
      this.onUpdate(this)
    }
  }

  report(fault: string): void {
    if (fault === this.fault) return
    this.fault = fault
    this.onUpdate(this)
  }

  read({ place = -1, record }: CallEntry): CallRecord {
    return record ?? this.#index.read(place)
  }

  close(): void {
    this.isClosed = true
    this.#index.close()
  }
}
