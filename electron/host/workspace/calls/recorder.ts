import { randomUUID } from 'node:crypto'
import { runningKey, type StartedCall } from '../../../../shared/recording/lines'
import type { CallRecord, RecordedConfig } from '../../../../shared/recording/record'
import { messageOf } from '../../../../shared/text/errors'
import { RecordingWriter } from '../../calls-file/recording-writer'
import { dataPath } from '../../paths'
import type { CallEntry } from './entry'
import type { CallSource } from './source'
import type { CallStore } from './store'

export const recordingsFolder = () => dataPath('recordings')

/** `sample` holds an example's calls, and `app` those that the user ran. */
export type OwnKind = 'app' | 'sample'

export function newRecordingPath(kind: OwnKind): string {
  const day = new Date().toISOString().slice(0, 10)
  return dataPath('recordings', `${kind}-${day}-${randomUUID().slice(0, 8)}.jsonl`)
}

/** Writes the app's own calls to a recording, and shows them from there. If the disk refuses, they stay in memory. */
export class Recorder {
  readonly source: CallSource
  #writer: RecordingWriter | undefined

  constructor(
    private readonly store: CallStore,
    path: string,
    header: { source: OwnKind; label?: string },
  ) {
    this.source = store.source(path)
    try {
      this.#writer = new RecordingWriter(path, { ...header, onWarning: (message) => this.source.report(message) })
    } catch (error) {
      this.source.loading = undefined
      this.source.report(`These calls are not being recorded. ${messageOf(error)}`)
    }
  }

  async start(started: StartedCall, config: RecordedConfig): Promise<CallEntry> {
    const wanted = runningKey(started)
    let found: CallEntry | undefined
    const stop = this.store.arrived.listen(({ entry, record }) => {
      if (entry.source === this.source && runningKey(record) === wanted) found = entry
    })
    this.#writer?.started({ ...started, config: this.#writer.config(config) })
    await this.#readBack().finally(stop)
    return found ?? this.store.hold(this.source, started, true)
  }

  async finish(entry: CallEntry, record: CallRecord): Promise<void> {
    this.#writer?.call(record)
    await this.#readBack()
    if (entry.running && this.store.entry(entry.key)) this.store.hold(this.source, record, false, entry)
  }

  close(): void {
    this.#writer?.close()
  }

  async #readBack(): Promise<void> {
    if (this.#writer?.isRecording) await this.source.load().catch((error) => this.source.report(messageOf(error)))
  }
}
