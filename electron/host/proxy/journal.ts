import { randomUUID } from 'node:crypto'
import type { Call } from '../../../shared/engine/trace'
import type { Notice } from '../../../shared/recording/lines'
import type { CallRecord } from '../../../shared/recording/record'
import type { Value } from '../../../shared/value/value'
import type { RecordingWriter } from '../calls-file/recording-writer'
import type { LiveSpans } from '../otel/live'
import type { ConfigInForce } from './live-config'

/** A call that ends sooner than this is written once, and never as running. */
const SHOW_RUNNING_AFTER_MS = 25

/** Where a connection's calls and troubles are told: the recording, the collector and standard error. */
export class Journal {
  readonly #run = randomUUID().slice(0, 8)

  constructor(
    private readonly warn: (message: string) => void,
    private readonly writer?: RecordingWriter,
    private readonly spans?: LiveSpans,
  ) {}

  /** Gives the function to call with the outcome, before the client is answered, so that a kill cannot lose it. */
  begin(call: Call, inForce: ConfigInForce, meta: Value | undefined): (record: CallRecord) => void {
    const { writer, spans } = this
    const facts = { run: this.#run, config: writer?.config(inForce.recorded) }
    const start = Date.now()
    const showRunning = () => writer?.started({ ...facts, call, started_at: new Date(start).toISOString() })
    const timer = writer && setTimeout(showRunning, SHOW_RUNNING_AFTER_MS)
    return (outcome) => {
      const record = { ...outcome, ...facts }
      clearTimeout(timer)
      writer?.call(record)
      spans?.add(record, inForce.plan, meta)
    }
  }

  notice(notice: Notice): void {
    this.writer?.notice(notice)
    this.warn(notice.message)
  }

  async close(): Promise<void> {
    this.writer?.notice({ level: 'info', code: 'closed', message: 'The proxy has stopped.' })
    this.writer?.close()
    await this.spans?.close()
  }
}
