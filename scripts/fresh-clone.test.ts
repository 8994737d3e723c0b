import { spawnSync } from 'node:child_process'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { shippedFile } from '../electron/host/paths'
import { temporaryFolder } from '../electron/host/testing/temporary-folder'

describe.skipIf(process.platform === 'win32')('a fresh clone', () => {
  it.each(['start', 'test'])('installs before `npm %s` needs any package, and stops if that fails', (command) => {
    const clone = temporaryFolder()
    for (const name of ['scripts', 'package.json', 'package-lock.json']) {
      cpSync(shippedFile(name), join(clone, name), { recursive: true })
    }
    writeFileSync(join(clone, 'npm'), '#!/bin/sh\necho "npm $1"; exit 7\n', { mode: 0o755 })
    const options = { cwd: clone, env: { PATH: clone }, encoding: 'utf8' } as const
    const { status, stdout, stderr } = spawnSync(process.execPath, [`scripts/${command}.mjs`], options)
    expect({ status, stdout, stderr }).toEqual({ status: 7, stdout: 'Installing dependencies…\nnpm ci\n', stderr: '' })
  })
})
