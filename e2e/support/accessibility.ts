import type { Page } from '@playwright/test'
import axe from 'axe-core'

/** What axe-core finds on the page as it is now, of serious or critical impact. */
export async function seriousFindings(page: Page): Promise<string[]> {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => (Reflect.get(window, 'axe') as typeof axe).run())
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    )
}

/** Text that is cut off with no ellipsis and no way to scroll to it. The editor wraps and scrolls by itself. */
export function clippedText(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const clipped: string[] = []
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
    const range = document.createRange()
    while (walker.nextNode()) {
      const { parentElement: parent, textContent: text } = walker.currentNode
      if (!text?.trim() || !parent?.checkVisibility() || parent.closest('.monaco-editor, .monaco-aria-container'))
        continue
      range.selectNodeContents(walker.currentNode)
      const { left, right } = range.getBoundingClientRect()
      for (let box: Element | null = parent; box; box = box.parentElement) {
        const { overflowX, textOverflow } = getComputedStyle(box)
        if (overflowX === 'visible') continue
        const edges = box.getBoundingClientRect()
        const meant = ['auto', 'scroll'].includes(overflowX) || textOverflow === 'ellipsis' || edges.width <= 1
        if (!meant && (left < edges.left - 1 || right > edges.right + 1)) clipped.push(text)
        break
      }
    }
    return clipped
  })
}
