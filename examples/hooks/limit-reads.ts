import type { HookFunction } from 'hookscope'

const MOST_READS = 2

/** A pre-hook that counts in the run's state, tidies an argument, and blocks. */
const limitReads: HookFunction = ({ call, state }) => {
  const reads = Number(state.reads ?? 0) + 1
  state.reads = reads
  console.log(`read ${reads} of at most ${MOST_READS}`)
  if (reads > MOST_READS) return { block: `a run may read ${MOST_READS} files` }
  return { arguments: { ...call.arguments, path: String(call.arguments.path).toLowerCase() } }
}

export default limitReads
