import type { Trace } from '../../shared/engine/trace'
import { recordedConfig } from '../../shared/recording/lines'
import { type CallRecord, recordOf } from '../../shared/recording/record'
import { RecordingWriter } from '../host/calls-file/recording-writer'
import type { PlannedConfig } from './config-file'
import { warn } from './terminal'

/** Returns a function that adds each trace to the recording of `--record`. */
export function recorderFor(file: string, source: string, { plan, path }: PlannedConfig) {
  const writer = new RecordingWriter(file, { source, onWarning: warn })
  const config = writer.config(
    recordedConfig({ text: plan.document.text, path, runtime: plan.runtime.name, llm_key: plan.llmKey }),
  )
  return (trace: Trace, kept: Partial<CallRecord>) => writer.call(recordOf(trace, { ...kept, config }))
}
