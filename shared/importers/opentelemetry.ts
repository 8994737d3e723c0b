import { textField } from '../value/fields'
import { parseJson, tryParsing } from '../value/json'
import type { Value } from '../value/value'
import { callRecord, idField } from './fields'
import type { Importer } from './importer'
import { addSpanCall, type Span, spansOf } from './spans'

const isToolSpan = (span: Span) => span.attribute('gen_ai.operation.name') === 'execute_tool'

/** Where attributes cannot hold structure, a result is written as JSON text. */
const structured = (result: Value | undefined) =>
  typeof result === 'string' && /^[[{"]/.test(result) ? (tryParsing(parseJson, result) ?? result) : result

export const openTelemetry: Importer = {
  id: 'opentelemetry',
  name: 'OpenTelemetry spans',
  recognises: (entry) => spansOf(entry).some(isToolSpan),
  read(entry, calls) {
    for (const span of spansOf(entry)) {
      if (!isToolSpan(span)) {
        calls.skip('spans that are not execute_tool')
        continue
      }
      const { attribute } = span
      const record = callRecord(
        calls.idFor(idField(attribute('gen_ai.tool.call.id')) ?? span.id),
        textField(attribute('gen_ai.tool.name')) ?? span.name?.replace(/^execute_tool /, ''),
        attribute('gen_ai.tool.call.arguments'),
        { agent: textField(attribute('gen_ai.agent.name')) },
      )
      addSpanCall(span, record, structured(attribute('gen_ai.tool.call.result')), calls)
    }
  },
}
