import type { Plan, PlannedHook } from '../engine/plan'
import { isInScope } from '../engine/plan'
import type { Step, Trace } from '../engine/trace'

/** `fired` changed something and `idle` ran and changed nothing. Any other mark is `failed` or a reason's code. */
export type Mark = 'fired' | 'idle' | 'failed' | (string & {})

export function markOf({ outcome, effect, reason }: Step): Mark {
  if (outcome === 'skipped') return reason?.code ?? 'not_reached'
  return outcome === 'fired' && effect === 'none' ? 'idle' : outcome
}

/** A hook's mark for a call, also where it is out of scope. Quicker than `stepFor`, which lists every reason. */
export function markIn(plan: Plan, trace: Trace, hook: PlannedHook): Mark {
  const step = trace.steps.findLast(({ pointer }) => pointer === hook.pointer)
  if (step) return markOf(step)
  const { call } = trace
  const code = hook.off[0]?.code
  if (code === 'not_loaded' || code === 'no_llm_key') return code
  if (hook.phase === 'post' && plan.exclusionOf(call.name)) return 'tool_excluded'
  if (code) return code
  if (isInScope(hook, call)) return 'not_reached'
  return hook.onlyTool && hook.onlyTool.name !== call.name ? 'other_tool' : 'other_category'
}

export interface Bin {
  /** Lengths from this one up to the next bin's. */
  from: number
  fired: number
  missed: number
}

export const BINS_PER_DECADE = 5

/** Lengths run from a few characters to millions, so the bins grow tenfold every `BINS_PER_DECADE`. */
export const binPosition = (length: number): number => Math.log10(Math.max(1, length)) * BINS_PER_DECADE

/** The length that a hook's threshold was, or would be, compared with. */
export function lengthSeen(trace: Trace, hook: PlannedHook): number | undefined {
  if (!isInScope(hook, trace.call) || (hook.phase === 'response') !== (trace.call.kind === 'response')) return undefined
  const step = trace.steps.find(({ pointer }) => pointer === hook.pointer)
  return step?.conditions?.find(({ length }) => length)?.length?.actual ?? step?.length_before ?? trace.output_length
}

/** A histogram that takes in the threshold and has a spare bin at each end. */
export function histogram(samples: readonly { length: number; fired: boolean }[], threshold?: number): Bin[] {
  const indexOf = (length: number) => Math.floor(binPosition(length) + 1e-9)
  let low = threshold === undefined ? Number.POSITIVE_INFINITY : indexOf(threshold)
  let high = threshold === undefined ? 0 : low
  for (const { length } of samples) {
    low = Math.min(low, indexOf(length))
    high = Math.max(high, indexOf(length))
  }
  if (samples.length === 0) return []
  const first = Math.max(0, low - 1)
  const bins = Array.from({ length: high + 2 - first }, (_, index) => ({
    from: 10 ** ((first + index) / BINS_PER_DECADE),
    fired: 0,
    missed: 0,
  }))
  for (const { length, fired } of samples) {
    const bin = bins[indexOf(length) - first]
    if (bin) bin[fired ? 'fired' : 'missed']++
  }
  return bins
}
