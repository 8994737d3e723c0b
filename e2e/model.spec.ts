import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startModelServer, TOO_MANY_REQUESTS } from '../electron/host/model/testing/model-server'
import { seriousFindings } from './support/accessibility'
import { runCall } from './support/calls'
import { expect, test } from './support/test'
import { valuesTab } from './support/trace'

const KEY = 'sample-key-0123456789'
const CONFIG = {
  runtime: 'hookscope',
  global_settings: { enable_hook_caching: true },
  hooks: [{ name: 'summary', type: 'SummarizationHook', hook_config: { chunk_size: 25_000 } }],
}

test('a chunked summary survives a 429, and then comes from the cache', async ({ launch, folder, dataDir }) => {
  const server = await startModelServer(({ model }, count) => (count === 2 ? TOO_MANY_REQUESTS : `Words of ${model}.`))
  try {
    const app = await launch({ files: [folder.write('hook_config.json', CONFIG)] })
    const details = app.pane('Details')
    const settings = app.page.getByRole('dialog', { name: 'Settings' })
    const summarise = () => runCall(app, 'UniProt_get_entry_by_accession', { accession: 'P05067' })

    await app.menu('app.settings')
    await settings.getByLabel('Address').fill(server.url)
    await settings.getByLabel('Model name').fill('tiny')
    await settings.getByLabel('Key', { exact: true }).fill(KEY)
    await settings.getByRole('button', { name: 'Test connection' }).click()
    await expect(settings).toContainText('tiny answered')
    expect(await seriousFindings(app.page)).toEqual([])
    await app.page.keyboard.press('Escape')

    await summarise()
    await expect(details).toContainText('Summarised by tiny, in 3 chunks, after 1 retry.')
    const parts = details.getByRole('list', { name: 'Requests to the model' }).getByRole('listitem')
    await expect(parts).toHaveText([/Chunk 1 of 3/, /Chunk 2 of 3/, /Chunk 3 of 3/, /Merge/])
    await parts.getByText('1 retry').click()
    await expect(parts.getByText('The server answered 429')).toBeVisible()
    expect(server.requests.map(({ authorization }) => authorization)).toEqual(Array(6).fill(`Bearer ${KEY}`))

    await summarise()
    await expect(details).toContainText('Served from the hook cache')
    expect(server.requests).toHaveLength(6)

    await app.menu('app.settings')
    await settings.getByLabel('Model name').fill('large')
    await app.page.keyboard.press('Escape')
    await summarise()
    await expect(await valuesTab(app, 'Model gets')).toContainText('Words of large.')

    await app.quit()
    const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(KEY))).toEqual([])
  } finally {
    server.close()
  }
})

test('the example that opens by itself asks no model, and running its call again does', async ({ launch }) => {
  const server = await startModelServer(() => 'Words of the model.')
  try {
    const app = await launch({ env: { HOOKSCOPE_MODEL_URL: server.url, HOOKSCOPE_MODEL: 'tiny' } })
    await expect(app.pane('Details')).toContainText('built-in extractive summariser')
    expect(server.requests).toEqual([])
    await runCall(app, 'UniProt_get_entry_by_accession', { accession: 'P05067' })
    await expect(app.pane('Details')).toContainText('Summarised by tiny')
  } finally {
    server.close()
  }
})

test('with a keychain the key is stored encrypted, for its server alone, until it is removed', async ({
  launch,
  folder,
}) => {
  const app = await launch({ files: [folder.write('hook_config.json', CONFIG)] })
  // A test machine has no keychain, so a stand-in reverses the bytes.
  await app.electron.evaluate(({ safeStorage }) => {
    safeStorage.isAsyncEncryptionAvailable = async () => true
    safeStorage.encryptStringAsync = async (text) => Buffer.from(text).reverse()
  })
  const settings = app.page.getByRole('dialog', { name: 'Settings' })
  await app.menu('app.settings')
  await settings.getByLabel('Address').fill('https://models.example/v1')
  await settings.getByLabel('Key', { exact: true }).fill(KEY)
  await app.page.keyboard.press('Enter')
  await expect(settings).toContainText("Kept by the system's keychain, and sent only to https://models.example.")
  const encrypted = Buffer.from(KEY).reverse().toString('base64')
  expect(JSON.parse(folder.read('.data/model-key.json'))).toEqual({
    version: 1,
    origin: 'https://models.example',
    encrypted,
  })

  await settings.getByRole('button', { name: 'Remove key' }).click()
  await expect.poll(() => readdirSync(folder.path('.data'))).not.toContain('model-key.json')
})
