import * as authoring from '../../shared/authoring/from-call'
import { whyNotType } from '../../shared/authoring/honoured'
import type { Call } from '../../shared/engine/trace'
import type { Runtime } from '../../shared/runtimes/runtime'
import { changeAndShow } from './actions'

export const blockCallsLike = (call: Call): boolean => changeAndShow((plan) => authoring.blockCallsLike(plan, call))

export const redactSelection = (text: string): boolean => changeAndShow((plan) => authoring.redactSelection(plan, text))

/** `length` is the trace's `output_length`. */
export const saveOutputsThisLarge = (tool: string, length: number): boolean =>
  changeAndShow((plan) => authoring.saveOutputsThisLarge(plan, tool, length))

/** Why each action is unavailable under a runtime, where it is. */
export const whyNotFromCall = (runtime: Runtime) => ({
  block: whyNotType(runtime, 'BlockHook', 'pre'),
  redact: whyNotType(runtime, 'FilteringHook', 'post'),
  save: whyNotType(runtime, 'FileSaveHook', 'post'),
})
