import { randomUUID } from 'node:crypto'
import { newHookCache } from '../../../shared/engine/cache'
import type { Environment } from '../../../shared/engine/environment'
import { newRun, type Run } from '../../../shared/engine/run'
import type { Call, Progress, Trace } from '../../../shared/engine/trace'
import { traceCall, traceResponse } from '../../../shared/engine/trace-call'
import { recordedConfig } from '../../../shared/recording/lines'
import { recordOf } from '../../../shared/recording/record'
import { InputError } from '../../../shared/text/errors'
import type { Value, ValueObject } from '../../../shared/value/value'
import { livePorts } from '../ports'
import type { Recorder } from './calls/recorder'
import type { ConfigSession } from './config-session'
import { Signal } from './signal'
import type { ToolRegistry } from './tool-registry'

export interface NamedRun extends Run {
  id: string
}

export const newNamedRun = (state?: ValueObject): NamedRun => ({ ...newRun(state), id: randomUUID().slice(0, 8) })

export interface RunOptions {
  run: NamedRun
  recorder: Recorder
  /** The text of a call of kind `response`. */
  response?: Value
  /** Changes what this one call runs with. */
  environment?: Partial<Environment>
}

/** Gives back what a call is about to run with, with something added: trust, a model, other tools. */
export type Equipment = (environment: Environment) => Environment | Promise<Environment>

/** Runs calls on real tools, through the config in the editor, and records them. */
export class Runner {
  /** The key of a running call that has moved on a step. */
  readonly progressed = new Signal<string>()
  readonly #running = new Map<string, { controller: AbortController; progress?: Progress }>()
  readonly #equipment: Equipment[] = []
  readonly #cache = newHookCache()

  constructor(
    private readonly config: ConfigSession,
    private readonly tools: ToolRegistry,
  ) {}

  equip(equipment: Equipment): void {
    this.#equipment.push(equipment)
  }

  isRunning(key: string): boolean {
    return this.#running.has(key)
  }

  /** The steps so far of a call that this app is running. */
  progressOf(key: string): Progress | undefined {
    return this.#running.get(key)?.progress
  }

  /** Cancels one call, or all of them. */
  cancel(key?: string): void {
    for (const [running, { controller }] of this.#running) {
      if (key === undefined || key === running) controller.abort(new Error('The call was cancelled.'))
    }
  }

  /** Resolves as soon as the call is listed. `done` resolves once it is recorded. */
  async start(call: Call, { run, recorder, response, environment }: RunOptions) {
    const env = { ...(await this.#environment()), ...environment }
    const { document, runtime, llmKey } = env.plan
    const path = this.config.source.path
    const config = recordedConfig({ text: document.text, path, runtime: runtime.name, llm_key: llmKey })
    const entry = await recorder.start({ call, run: run.id, started_at: new Date().toISOString() }, config)
    const { key } = entry
    const controller = new AbortController()
    this.#running.set(key, { controller })
    env.signal = controller.signal
    env.onProgress = (progress) => {
      this.#running.set(key, { controller, progress })
      this.progressed.send(key)
    }
    const finish = async (trace: Trace) => {
      await recorder.finish(entry, recordOf(trace, { run: run.id, config: config.id }))
      return trace
    }
    const traced = call.kind === 'response' ? traceResponse(call, response ?? '', env, run) : traceCall(call, env, run)
    return { key, signal: controller.signal, done: traced.then(finish).finally(() => this.#running.delete(key)) }
  }

  async #environment(): Promise<Environment> {
    const { plan, portOptions } = this.config
    if (plan.refusal) throw new InputError(`The config does not load, so nothing was run. ${plan.refusal.message}`)
    const ports = livePorts(portOptions)
    let env: Environment = { plan, ports, tools: this.tools, cache: this.#cache, isTrusted: () => false }
    for (const equip of this.#equipment) env = await equip(env)
    return env
  }
}
