import type { CallRecord } from '../recording/record'
import { objectsIn, textField } from '../value/fields'
import { isObject, type Value, type ValueObject } from '../value/value'
import { type CallJoiner, withCaveat } from './call-joiner'
import { callRecord, errorText, fromPrintedForm, idField, responseRecord } from './fields'
import type { Importer } from './importer'

/** An entry is a run, or a session that holds runs. */
const runsOf = (entry: ValueObject) => (Array.isArray(entry.runs) ? objectsIn(entry.runs) : [entry])

const isRun = (run: ValueObject) =>
  ('run_id' in run && ('agent_id' in run || 'team_id' in run)) ||
  objectsIn(run.tools).some((tool) => 'tool_name' in tool)

function timeOf(seconds: Value | undefined): string | undefined {
  const date = new Date(typeof seconds === 'number' ? seconds * 1000 : Number.NaN)
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString()
}

function withResult(record: CallRecord, { result = null, tool_call_error }: ValueObject): CallRecord {
  if (tool_call_error === true) return withCaveat({ ...record, error: errorText(result) }, 'after_host_hooks')
  if (result === null) return withCaveat(record, 'no_result')
  const output = typeof result === 'string' ? fromPrintedForm(result) : result
  return withCaveat({ ...record, output }, 'after_host_hooks')
}

function readRun(run: ValueObject, calls: CallJoiner, outerTeam?: string): void {
  const labels = { agent: textField(run.agent_name), team: textField(run.team_name) ?? outerTeam }
  // Agno keeps only the state that the run ended with.
  const context = { run: textField(run.run_id), state: isObject(run.session_state) ? run.session_state : undefined }
  for (const member of objectsIn(run.member_responses)) readRun(member, calls, labels.team)
  for (const tool of objectsIn(run.tools)) {
    const record = callRecord(
      calls.idFor(idField(tool.tool_call_id)),
      textField(tool.tool_name),
      tool.tool_args,
      labels,
    )
    calls.add(withResult({ ...record, ...context, started_at: timeOf(tool.created_at) }, tool))
  }
  const { content = null } = run
  if (content === null || run.status === 'ERROR') return
  calls.add({ ...responseRecord(calls.idFor(context.run), content, labels), ...context })
}

export const agnoRun: Importer = {
  id: 'agno',
  name: 'Agno run output',
  repeatsCalls: true,
  recognises: (entry) => runsOf(entry).some(isRun),
  read(entry, calls) {
    for (const run of runsOf(entry).filter(isRun)) readRun(run, calls)
  },
}
