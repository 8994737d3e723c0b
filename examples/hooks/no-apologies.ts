import type { HookFunction } from 'hookscope'

/** A response hook. Returning nothing lets the response pass. */
const noApologies: HookFunction = ({ output }) =>
  /\bsorry\b/i.test(String(output)) ? { fail: 'Answer the question without apologising.' } : undefined

export default noApologies
