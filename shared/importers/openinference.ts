import { textField } from '../value/fields'
import { parseJson, tryParsing } from '../value/json'
import type { Value } from '../value/value'
import { callRecord, fromPrintedForm, idField } from './fields'
import type { Importer } from './importer'
import { addSpanCall, type Span, spansOf } from './spans'

const isToolSpan = (span: Span) => span.attribute('openinference.span.kind') === 'TOOL'

function outputOf({ attribute }: Span): Value | undefined {
  const output = attribute('output.value')
  if (typeof output !== 'string') return output
  const json = attribute('output.mime_type') === 'application/json' ? tryParsing(parseJson, output) : undefined
  return json === undefined ? fromPrintedForm(output) : json
}

export const openInference: Importer = {
  id: 'openinference',
  name: 'OpenInference spans',
  recognises: (entry) => spansOf(entry).some(isToolSpan),
  read(entry, calls) {
    for (const span of spansOf(entry)) {
      if (!isToolSpan(span)) {
        calls.skip('spans that are not of the kind TOOL')
        continue
      }
      const { attribute } = span
      const id = calls.idFor(idField(attribute('tool.id') ?? attribute('tool_call.id')) ?? span.id)
      const record = callRecord(id, textField(attribute('tool.name')) ?? span.name, attribute('input.value'))
      addSpanCall(span, record, outputOf(span), calls)
    }
  },
}
