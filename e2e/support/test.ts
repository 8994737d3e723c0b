import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { builtFile } from '../../electron/host/paths'
import { App, type LaunchOptions } from './app'

/** A temporary folder: the working directory of the app and the CLI. */
export interface Folder {
  path(...segments: string[]): string
  /** Writes text or bytes as they are, and anything else as JSON. Returns the path. */
  write(name: string, content: unknown): string
  read(name: string): string
}

interface Fixtures {
  folder: Folder
  /** The data folder of every launch and every command in one test. */
  dataDir: string
  /** Starts the app. To restart, `quit` or `kill` it and launch again. */
  launch(options?: LaunchOptions): Promise<App>
  cli(
    args: string[],
    options?: { input?: string; env?: Record<string, string> },
  ): { status: number | null; stdout: string; stderr: string }
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'hookscope-e2e-')))
    await use({
      path: (...segments) => join(root, ...segments),
      read: (name) => readFileSync(join(root, name), 'utf8'),
      write(name, content) {
        const path = join(root, name)
        const raw = typeof content === 'string' || content instanceof Uint8Array
        mkdirSync(dirname(path), { recursive: true })
        writeFileSync(path, raw ? content : `${JSON.stringify(content, null, 2)}\n`)
        return path
      },
    })
    rmSync(root, { recursive: true, force: true, maxRetries: 5 })
  },

  dataDir: ({ folder }, use) => use(folder.path('.data')),

  launch: async ({ folder, dataDir }, use, info) => {
    const apps: App[] = []
    await use(async (options = {}) => {
      const app = await App.launch(dataDir, folder.path(), options)
      apps.push(app)
      return app
    })
    for (const app of apps) {
      if (app.running && info.status !== info.expectedStatus) await app.screenshot('failure').catch(() => {})
      await app.quit()
    }
    expect(apps.flatMap((app) => app.errors)).toEqual([])
  },

  cli: ({ folder, dataDir }, use) =>
    use((args, { input, env } = {}) =>
      spawnSync(process.execPath, [builtFile('cli'), ...args], {
        cwd: folder.path(),
        env: { ...process.env, HOOKSCOPE_DATA_DIR: dataDir, ...env },
        input,
        encoding: 'utf8',
        maxBuffer: 256 * 1024 * 1024,
      }),
    ),
})

export { expect }
