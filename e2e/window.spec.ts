import { expect, test } from './support/test'

test('the window opens with an editor', async ({ launch }) => {
  const app = await launch()
  await app.setText('{\n  "hooks": [{"name": "要約", "priority": 1, "enabled": true}]\n}')
  await expect(app.pane('Config')).toContainText('要約')
})
