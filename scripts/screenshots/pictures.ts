// Takes the manual's pictures from the real app, on its own examples.
import { callRows, differingRows, replayButton } from '../../e2e/support/calls'
import { expect, test } from '../../e2e/support/test'
import { stepRow, why } from '../../e2e/support/trace'
import { shippedFile } from '../../electron/host/paths'

async function take(app, name) {
  await app.page.mouse.move(0, 0)
  await app.page.waitForTimeout(1000)
  await app.screenshot(shippedFile('docs/images', `${name}.png`))
}

test('the tour, and a change to it', async ({ launch }) => {
  const app = await launch()
  await app.resize(1440, 900)
  await callRows(app).filter({ hasText: 'keys.txt' }).click()
  await expect(why(app, 'hide_keys')).toBeVisible()
  await take(app, 'trace')

  await app.replaceText('"threshold": 8000', '"threshold": 1500')
  await app.replaceText('"max_summary_length": 2000', '"max_summary_length": 800')
  await app.menu('view.json')
  await expect(replayButton(app)).toContainText('2 differ')
  await replayButton(app).click()
  await differingRows(app).filter({ hasText: 'P01308' }).click()
  await take(app, 'replay')
})

test('a starved hook', async ({ launch, cli }) => {
  const config = shippedFile('examples/tooluniverse.json')
  cli(['run', shippedFile('examples/tooluniverse.calls.jsonl'), '--config', config, '--record', 'sample-calls.jsonl'])
  const app = await launch({ files: [config, 'sample-calls.jsonl'] })
  await app.resize(1440, 900)
  await app.setTheme('dark')
  await app.menu('view.json')
  await callRows(app).first().click()
  await stepRow(app, 'save_huge').click()
  await expect(why(app, 'save_huge')).toContainText('ran first')
  await take(app, 'why')
})
