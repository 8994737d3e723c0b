import { readFileSync } from 'node:fs'

/** Milliseconds from the next key press until the element's text matches and that has been drawn. */
export async function timeKey(app, key, selector, pattern) {
  await app.page.evaluate(
    ([selector, source]) => {
      globalThis.timed = new Promise((resolve) => {
        const watch = ({ timeStamp }) => {
          const observer = new MutationObserver(() => {
            if (
              ![...document.querySelectorAll(selector)].some(({ textContent }) => new RegExp(source).test(textContent))
            )
              return
            observer.disconnect()
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)))
          })
          observer.observe(document.body, { subtree: true, childList: true, characterData: true })
        }
        addEventListener('keydown', watch, { once: true, capture: true })
      })
    },
    [selector, pattern.source],
  )
  await app.page.keyboard.press(key)
  return app.page.evaluate(() => globalThis.timed)
}

/** The longest task on the UI thread during `work`, in milliseconds. The browser reports none under 50. */
export async function longestTask(app, work) {
  await app.page.evaluate(() => {
    globalThis.tasks = [0]
    globalThis.taskWatch = new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map(({ duration }) => duration)),
    )
    taskWatch.observe({ type: 'longtask' })
  })
  await work()
  await app.page.waitForTimeout(500)
  return app.page.evaluate(() => {
    taskWatch.disconnect()
    return Math.max(...tasks)
  })
}

export const showTask = (ms) => (ms === 0 ? 'Under 50 ms' : `${Math.round(ms)} ms`)

/** The memory of all the app's processes. On Linux, pages that they share count once. */
export async function megabytes(app) {
  const metrics = await app.electron.evaluate(({ app }) => app.getAppMetrics())
  const kilobytes = ({ pid, memory }) =>
    process.platform === 'linux'
      ? Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1])
      : memory.workingSetSize
  return metrics.reduce((sum, metric) => sum + kilobytes(metric), 0) / 1024
}
