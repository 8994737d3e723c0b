import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import { temporaryFolder } from '../testing/temporary-folder'
import { copyExampleCode, openExample } from './examples'

it.each(['scripts', 'commands'])('saving the %s example brings its code along, and replaces no file', (id) => {
  const { file } = openExample(id)
  expect(file.path).toBeUndefined()
  const [mine = '', ...others] = new Set(file.text.match(/hooks\/[\w.-]+/g))
  const [fresh, used] = [temporaryFolder(), temporaryFolder()]
  mkdirSync(dirname(join(used, mine)))
  writeFileSync(join(used, mine), 'mine')

  for (const folder of [fresh, used]) copyExampleCode(file.text, join(folder, 'config.json'))
  expect([mine, ...others].filter((name) => !existsSync(join(fresh, name)))).toEqual([])
  expect(readFileSync(join(used, mine), 'utf8')).toBe('mine')
})

it('opens only the listed examples', () => {
  expect(() => openExample('../package')).toThrow('There is no example called ../package.')
})
