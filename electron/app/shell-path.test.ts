import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '../host/testing/temporary-folder'
import { loginShellPath } from './shell-path'

describe.skipIf(process.platform === 'win32')('loginShellPath', () => {
  it.each([
    ['echo Welcome; PATH="/opt/my tools:/bin"; eval "$2"; echo Goodbye', '/opt/my tools:/bin'],
    ['exit 1', undefined],
  ])('reads a shell that runs `%s`', async (script, path) => {
    const shell = join(temporaryFolder(), 'shell')
    writeFileSync(shell, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    expect(await loginShellPath(shell)).toBe(path)
  })
})
