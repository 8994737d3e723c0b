import { test } from '../e2e/support/test'
import { measureProxy } from './proxy.mjs'
import { report, round } from './support'

test('a call through the proxy', async () => {
  const { directMs, addedMs } = await measureProxy()
  report({
    work: 'Added by the proxy to the median call, recording on',
    target: '1 ms',
    measured: `${round(addedMs)} ms`,
    baseline: `${round(directMs)} ms: a direct call`,
    met: addedMs <= 1,
  })
})
