import { seriousFindings } from './support/accessibility'
import { callRows, runPanel } from './support/calls'
import { expect, test } from './support/test'
import { verdict } from './support/trace'
import { addHook, configOf, field, hookRow } from './support/visual'

const CONFIG = {
  runtime: 'hookscope',
  catalog: {
    goals: [{ id: 'research' }, { id: 'shopping' }],
    tools: { 'UniProt_*': { goal_ids: ['research'] }, add_item: { goal_ids: ['shopping'] } },
  },
}

test("changing a goal changes the menu and a call's verdict", async ({ launch, folder }) => {
  const call = { id: '1', name: 'add_item', arguments: { item: 'tea' }, goal: 'research', output: 'Added tea.' }
  const app = await launch({
    files: [folder.write('hook_config.json', CONFIG), folder.write('calls.jsonl', `${JSON.stringify(call)}\n`)],
  })
  const tools = app.pane('Lists')
  const tool = (name: string) => tools.getByRole('button', { name: new RegExp(`^${name}`) })
  await callRows(app).first().click()
  await expect(verdict(app)).toContainText('add_item does not serve the goal research')

  await app.menu('view.tools')
  await field(tools, 'Goal').selectOption('shopping')
  await expect(tool('UniProt')).toContainText('Does not serve the goal shopping')
  await field(tools, 'Goal').selectOption('research')
  await expect(tool('add_item')).toContainText('Does not serve the goal research')
  await expect(tool('UniProt')).not.toContainText('Does not serve')

  await tool('add_item').click()
  await tools.getByRole('checkbox', { name: 'research' }).check()
  await expect(tools.getByRole('status')).toHaveText('On the menu.')
  await expect(verdict(app)).toContainText('Passed unchanged')

  await tools.getByRole('button', { name: 'Add condition' }).click()
  await app.page.keyboard.type('signed_in')
  await expect(tools.getByRole('status')).toContainText('Active only when signed_in in the state is present')
  await expect(verdict(app)).toContainText('is active only when')
  await tools.getByRole('button', { name: 'State for the menu' }).click()
  await app.page.getByLabel('The run’s state').fill('{"signed_in": true}')
  await expect(tools.getByRole('status')).toHaveText('On the menu.')
  await app.page.keyboard.press('Escape')

  await tools.getByRole('button', { name: 'Edit goals and scopes' }).click()
  await field(app.pane('Config').getByRole('group', { name: 'Goal shopping' }), 'Id').fill('errands')
  await app.pane('Config').getByRole('button', { name: 'Add scope' }).click()
  await app.page.keyboard.type('home')
  await app.pane('Config').getByRole('checkbox', { name: 'research' }).uncheck()
  expect((await configOf(app)).catalog).toEqual({
    goals: [{ id: 'research' }, { id: 'errands' }],
    scopes: [{ id: 'home', goal_ids: ['errands'] }],
    tools: {
      'UniProt_*': { goal_ids: ['research'] },
      add_item: { goal_ids: ['errands', 'research'], active: { state: { signed_in: { operator: 'exists' } } } },
    },
  })
  await expect.poll(() => seriousFindings(app.page)).toEqual([])
})

test("a tool's pipeline follows its category, and leads to the hook and to a run", async ({ launch, folder }) => {
  const app = await launch({ files: [folder.write('hook_config.json', CONFIG)] })
  const tools = app.pane('Lists')
  const steps = tools.getByRole('group', { name: 'Pipeline' }).getByRole('listitem')
  await addHook(app, 'Cut long outputs', ['A category', 'news'])
  await addHook(app, 'Protect .env files')
  await app.menu('view.tools')
  await tools.getByRole('button', { name: /^read_file/ }).click()
  await expect(steps).toHaveText([/no_secrets before · global/, 'The tool runs'])

  await field(tools, 'Category').fill('news')
  await app.page.keyboard.press('Enter')
  await expect(steps).toHaveText([/no_secrets/, 'The tool runs', /cut_long after · category news/])
  await steps.last().click()
  await expect(field(hookRow(app, 'cut_long'), 'Name')).toBeInViewport()

  await tools.getByRole('button', { name: 'Run', exact: true }).click()
  await expect(field(runPanel(app), 'Tool')).toHaveValue('read_file')
})
