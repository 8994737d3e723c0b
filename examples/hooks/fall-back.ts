import type { HookFunction } from 'hookscope'

/** A wrapper that catches the tool's error, and answers from another tool. */
const fallBack: HookFunction = async ({ next, callTool, log }) => {
  try {
    return await next()
  } catch (error) {
    log(`falling back after ${error}`)
    const { content } = await callTool('get_stories', { num_stories: 1 })
    return { output: content }
  }
}

export default fallBack
