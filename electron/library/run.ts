import { randomUUID } from 'node:crypto'
import { menuOf } from '../../shared/catalog/menu'
import type { Environment } from '../../shared/engine/environment'
import { newRun } from '../../shared/engine/run'
import type { Call, Trace } from '../../shared/engine/trace'
import { traceCall, traceResponse } from '../../shared/engine/trace-call'
import { PlainCopies } from '../../shared/hooks/code/plain-copies'
import { recordOf } from '../../shared/recording/record'
import type { Tool } from '../../shared/tools/tool'
import type { RecordingWriter } from '../host/calls-file/recording-writer'
import type { CallOptions, HookscopeRun, RunOptions } from './types'

export interface Setup {
  env: Environment & { tools: Map<string, Tool> }
  writer?: RecordingWriter
  /** The recorded config's id. */
  config?: string
}

export function startRun({ env, writer, config }: Setup, { state = {}, ...defaults }: RunOptions): HookscopeRun {
  const copies = new PlainCopies()
  const run = newRun(copies.takeBackObject(state))
  const runId = randomUUID().slice(0, 8)
  let count = 0

  async function pass(
    what: Omit<Call, 'id'>,
    options: CallOptions,
    trace: (call: Call, env: Environment) => Promise<Trace>,
  ) {
    const { id = `${runId}-${++count}`, agent, team, goal, signal } = { ...defaults, ...options }
    const call = { id, ...what, agent, team, goal }
    writer?.started({ call, run: runId, started_at: new Date().toISOString(), config })
    const traced = await trace(call, { ...env, signal })
    writer?.call(recordOf(traced, { run: runId, config }))
    return { status: traced.status, content: traced.result.content }
  }

  return {
    call: async (name, args = {}, options = {}) =>
      pass({ name, arguments: copies.takeBackObject(args) }, options, (call, used) => traceCall(call, used, run)),
    respond: (response, options = {}) =>
      pass({ name: 'response', arguments: {}, kind: 'response' }, options, (call, used) =>
        traceResponse(call, response, used, run),
      ),
    menu({ goal = defaults.goal } = {}) {
      const situation = { goal, state: run.state, watchdog: env.ports.watchdog }
      return menuOf(env.plan.catalog, [...env.tools.values()], situation).tools.map(({ name }) => name)
    },
    get state() {
      return copies.lendObject(run.state)
    },
  }
}
