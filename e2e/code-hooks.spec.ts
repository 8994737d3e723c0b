import { existsSync, readFileSync } from 'node:fs'
import { shippedFile } from '../electron/host/paths'
import { seriousFindings } from './support/accessibility'
import type { App } from './support/app'
import { callRows, replayButton, runCall } from './support/calls'
import { expect, test } from './support/test'
import { stepRow, verdict, why } from './support/trace'

const SCRIPT = 'hooks/limit-reads.ts'

const script = (path: string, keys = {}) => ({ name: 'guard', type: 'ScriptHook', hook_config: { path }, ...keys })
const command = (line: string, keys = {}) => ({
  name: 'guard',
  type: 'CommandHook',
  hook_config: { command: line },
  ...keys,
})
const before = (...pre_hooks: object[]) => ({ runtime: 'hookscope', pre_hooks })

const banner = (app: App) => app.pane('Config').getByRole('status').filter({ hasText: 'Not trusted' })
const runLs = (app: App) => runCall(app, 'run_command', { command: 'ls' })

const blocking = (reason: string) => `import { writeFileSync } from 'node:fs'

export default function guard(): object {
  writeFileSync('ran', '')
  console.log('checking')
  return { block: '${reason}' }
}
`

test('trust is refused, given, remembered, asked for again and revoked', async ({ launch, folder }) => {
  folder.write('guard.ts', blocking('first'))
  const files = [folder.write('hook_config.json', before(script('guard.ts')))]
  let app = await launch({ files })
  await expect(banner(app)).toBeVisible()
  expect(await app.messageBoxes()).toEqual([])

  await app.answerMessageBox("Don't trust")
  await runLs(app)
  await expect(verdict(app)).toContainText('not trusted')
  expect(await app.messageBoxes()).toEqual([expect.stringMatching(/block: 'first'.*no sandbox/s)])
  expect(existsSync(folder.path('ran'))).toBe(false)

  await app.pane('Details').getByRole('button', { name: 'Review what it runs…' }).click()
  const review = app.page.getByRole('dialog')
  await expect(review.getByRole('region', { name: 'guard.ts' })).toContainText("writeFileSync('ran', '')")
  expect(await seriousFindings(app.page)).toEqual([])
  await app.answerMessageBox('Trust')
  await review.getByRole('button', { name: 'Trust…' }).click()
  await expect(banner(app)).toBeHidden()

  await app.quit()
  app = await launch({ files })
  await expect(callRows(app)).toHaveCount(1)
  await runLs(app)
  await expect(verdict(app)).toContainText('first')
  await expect(app.pane('Details').getByRole('region', { name: 'Logs' })).toContainText('checking')
  expect(await app.messageBoxes()).toEqual([])

  folder.write('guard.ts', blocking('second'))
  await expect(banner(app)).toContainText('changed')
  await app.answerMessageBox('Trust')
  await runLs(app)
  await expect(verdict(app)).toContainText('second')

  await app.menu('trust.review')
  await app.page.getByRole('button', { name: 'Revoke trust' }).click()
  await app.page.getByRole('button', { name: 'Done' }).click()
  await expect(banner(app)).toBeVisible()
})

test('typing in a trusted command runs nothing and asks nothing', async ({ launch, folder }) => {
  const app = await launch({ files: [folder.write('hook_config.json', before(command('echo a >> log')))] })
  await app.answerMessageBox('Trust')
  await runLs(app)
  await expect(stepRow(app, 'guard')).toBeVisible()
  await expect.poll(() => existsSync(folder.path('log'))).toBe(true)

  await app.replaceText('echo a', 'echo half')
  await expect(replayButton(app)).toContainText('1 unknown')
  await app.replaceText('echo half', 'echo whole')
  await runLs(app)
  await expect.poll(() => folder.read('log').split(/\s+/)).toEqual(['a', 'whole', ''])
  expect(await app.messageBoxes()).toHaveLength(1)
})

test('a script opens in a tab, and is reloaded when it is saved there or elsewhere', async ({ launch, folder }) => {
  folder.write('guard.ts', blocking('first'))
  const app = await launch({ files: [folder.write('hook_config.json', before(script('guard.ts')))] })
  await app.answerMessageBox('Trust')
  await runLs(app)
  await app.pane('Details').getByRole('button', { name: 'guard.ts' }).click()
  const lines = app.pane('Config').locator('.view-lines:visible')
  await lines.click()
  await app.page.keyboard.press('ControlOrMeta+a')
  await app.page.keyboard.press('ArrowRight')
  for (const _ of "' }\n}\n") await app.page.keyboard.press('ArrowLeft')
  for (const _ of 'first') await app.page.keyboard.press('Shift+ArrowLeft')
  await app.page.keyboard.insertText('mine')
  await app.answerMessageBox('Cancel')
  await app
    .pane('Config')
    .getByTitle(/^Close/)
    .click()
  await expect.poll(() => app.messageBoxes()).toContainEqual(expect.stringContaining('Save your changes to guard.ts?'))
  await expect(lines).toContainText('mine')
  await app.menu('file.save')
  await expect.poll(() => folder.read('guard.ts')).toBe(blocking('mine'))
  await expect(replayButton(app)).toContainText('1 unknown')

  await runLs(app)
  await expect(verdict(app)).toContainText('mine')
  expect(await app.messageBoxes()).toHaveLength(2)

  folder.write('guard.ts', blocking('theirs'))
  await expect(lines).toContainText('theirs')
})

test("edits to an example's script outlive a crash, and are saved to the user's own copy", async ({
  launch,
  folder,
}) => {
  const shipped = shippedFile('examples', SCRIPT)
  const original = readFileSync(shipped, 'utf8')
  let app = await launch()
  await app.menu('file.new')
  await app.answerMessageBox("Don't trust")
  await app.page.getByRole('button', { name: 'Your own scripts' }).click()
  await expect(banner(app)).toBeVisible()
  await app.menu('view.palette')
  await app.page.getByRole('dialog').getByRole('combobox').fill(`Open Script ${SCRIPT}`)
  await app.page.getByRole('option', { name: SCRIPT }).click()
  const lines = () => app.pane('Config').locator('.view-lines:visible')
  await lines().click()
  await app.page.keyboard.press('ControlOrMeta+Home')
  await app.page.keyboard.insertText('// mine\n')
  const draft = '.data/draft.json'
  await expect
    .poll(() => existsSync(folder.path(draft)) && folder.read(draft))
    .toEqual(expect.stringContaining('// mine'))
  await app.kill()

  app = await launch()
  await expect(lines()).toContainText('// mine')
  await app.answerSaveDialog(folder.path('mine.json'))
  await app.menu('file.save')
  await expect(app.page).toHaveTitle('mine.json – Hookscope')
  expect(folder.read(SCRIPT)).toBe(`// mine\n${original}`)
  expect(readFileSync(shipped, 'utf8')).toBe(original)
})

test('a missing script starts from a template, whose types the editor knows', async ({ launch, folder }) => {
  const app = await launch({ files: [folder.write('hook_config.json', before(script('hooks/new.ts')))] })
  await banner(app).getByRole('button', { name: 'Review…' }).click()
  await app.page.getByRole('button', { name: 'Create' }).click()
  await expect(app.pane('Config')).toContainText('Saving creates it')
  await app.menu('file.save')
  await expect(app.pane('Config')).not.toContainText('Saving creates it')
  expect(folder.read('hooks/new.ts')).toContain('export default hook')

  await app.pane('Config').locator('.view-lines:visible').getByText('console').click()
  await app.page.keyboard.press('End')
  await app.page.keyboard.type('\ncall.')
  await expect(app.page.locator('.suggest-widget')).toContainText('tool_type', { timeout: 60_000 })
})

test('a script that never ends is stopped, and the app carries on', async ({ launch, folder }) => {
  folder.write('loop.js', 'export default () => { for (;;); }')
  const config = before(script('loop.js', { conditions: { tool_name: 'run_command' } }))
  const app = await launch({
    files: [folder.write('hook_config.json', { ...config, global_settings: { default_timeout: 1 } })],
  })
  await app.answerMessageBox('Trust')
  await runLs(app)
  await expect(app.pane('Details')).toContainText('no answer within 1 second, set by default_timeout')
  await runCall(app, 'read_file', { path: 'notes.txt' })
  await expect(verdict(app)).toContainText('unchanged')
})

test('each way in which a command goes wrong is named', async ({ launch, folder }) => {
  test.skip(process.platform === 'win32', 'These commands are for a POSIX shell.')
  const cases = [
    ['sh hooks/absent.sh', `could not start: hooks/absent.sh resolves to ${folder.path('hooks/absent.sh')}`],
    ['echo denied >&2; exit 1', 'To block the call, exit with 2'],
    [`echo '{"permissionDecision": "deny"}'`, 'at the wrong level of the JSON'],
    [`echo "{'decision': 'block'}"`, 'Its output is not JSON'],
    ['cat > /dev/null', 'It ran and had no effect'],
    ['sleep 600', 'no answer within 2 seconds'],
  ] as const
  const hooks = cases.map(([line], index) =>
    command(line, {
      name: `guard_${index}`,
      conditions: { arguments: { command: { value: String(index) } } },
      timeout: line.startsWith('sleep') ? 2 : 60,
    }),
  )
  const app = await launch({ files: [folder.write('hook_config.json', before(...hooks))] })
  await app.answerMessageBox('Trust')
  for (const [index, [, explanation]] of cases.entries()) {
    await runCall(app, 'run_command', { command: String(index) })
    await expect(stepRow(app, `guard_${index}`)).toContainText(/\d (ms|s)$/)
    if (!(await why(app, `guard_${index}`).isVisible())) await stepRow(app, `guard_${index}`).click()
    await expect(app.pane('Details')).toContainText(explanation)
    await expect(app.pane('Details').getByRole('region', { name: 'Standard input' })).toContainText(
      `"command":"${index}"`,
    )
  }
  expect(await seriousFindings(app.page)).toEqual([])
})
