import { objectField, objectsIn, textField } from '../value/fields'
import { isObject, type Value, type ValueObject } from '../value/value'
import type { CallJoiner } from './call-joiner'
import { callRecord, idField } from './fields'
import type { Importer } from './importer'
import { asModelSaw, contentOf, findParts, resultRecord } from './messages'

const isResult = ({ role }: ValueObject) => role === 'tool' || role === 'function'

/** `function_call` is the older form, with one call and no id. */
const callsOf = ({ tool_calls, function_call }: ValueObject) =>
  isObject(function_call) ? [{ function: function_call }] : objectsIn(tool_calls)

const toolMessages = (entry: Value) => findParts(entry, (part) => isResult(part) || callsOf(part).length > 0)

function readCall(call: ValueObject, calls: CallJoiner): void {
  const id = idField(call.id)
  const { name, input, arguments: args } = objectField(call.function ?? call.custom)
  const record = callRecord(calls.idFor(id), textField(name), input === undefined ? args : { input })
  calls.call(id ?? `name ${record.call.name}`, record)
}

function readResult(message: ValueObject, calls: CallJoiner): void {
  const id = idField(message.tool_call_id)
  const name = textField(message.name ?? message.tool_name)
  const outcome = asModelSaw({ output: contentOf(message.content, calls) })
  calls.result(id ?? `name ${name}`, resultRecord(id, name, outcome))
}

export const openAiChat: Importer = {
  id: 'openai-chat',
  name: 'OpenAI chat',
  repeatsCalls: true,
  recognises: (entry) => toolMessages(entry).length > 0,
  read(entry, calls) {
    for (const message of toolMessages(entry)) {
      if (isResult(message)) readResult(message, calls)
      else for (const call of callsOf(message)) readCall(call, calls)
    }
  },
}
