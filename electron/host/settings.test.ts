import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, it, vi } from 'vitest'
import { cacheFolderOn, dataFolderOn, dataPath } from './paths'
import { readSettings, writeSettings } from './settings'
import { temporaryFolder } from './testing/temporary-folder'

beforeEach(() => {
  vi.stubEnv('HOOKSCOPE_DATA_DIR', temporaryFolder())
  return () => vi.unstubAllEnvs()
})

it.each(['', '{', '[]', '{"appearance": 3}'])('gives the defaults for the damaged settings %j', (text) => {
  writeFileSync(dataPath('settings.json'), text)
  expect(readSettings().appearance).toEqual({ theme: 'system', editorFontSize: 12 })
})

it('loses only the bad value, keeps what a later version wrote, and keeps the file private', () => {
  writeSettings(readSettings())
  if (process.platform !== 'win32') expect(statSync(dataPath('settings.json')).mode & 0o077).toBe(0)
  const stored = { version: 2, later: { a: 1 }, appearance: { theme: 'dark', editorFontSize: 'big' } }
  writeFileSync(dataPath('settings.json'), JSON.stringify(stored))
  writeSettings(readSettings())
  expect(JSON.parse(readFileSync(dataPath('settings.json'), 'utf8'))).toMatchObject({
    ...stored,
    appearance: { theme: 'dark', editorFontSize: 12 },
  })
})

it.each([
  ['linux', {}, 'home/.local/share/hookscope', 'home/.cache/hookscope'],
  ['linux', { XDG_DATA_HOME: 'data', XDG_CACHE_HOME: 'cache' }, 'data/hookscope', 'cache/hookscope'],
  ['darwin', {}, 'home/Library/Application Support/Hookscope', 'home/Library/Caches/Hookscope'],
  ['win32', { LOCALAPPDATA: 'local' }, 'local/Hookscope', 'local/Hookscope/Cache'],
] as const)('keeps its files where %s expects, given %j', (platform, env, data, cache) => {
  const machine = { platform, env, home: 'home' }
  expect([dataFolderOn(machine), cacheFolderOn(machine)]).toEqual([join(data), join(cache)])
})
