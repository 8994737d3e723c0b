import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { findElectron, sandboxArgs } from '../electron/host/launch/launch'
import { shippedFile } from '../electron/host/paths'
import { expect, type Folder, test } from './support/test'

test.describe.configure({ timeout: 600_000 })

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' })

/** The working tree as a fresh clone would have it, so that packing it cannot rebuild the app under the other tests. */
function copyOfCheckout(folder: Folder): string {
  const copy = folder.path('checkout')
  const unwanted = ['.git', 'node_modules', 'out', 'dist', 'test-results'].map((name) => shippedFile(name))
  cpSync(shippedFile(), copy, { recursive: true, filter: (path) => !unwanted.includes(path) })
  run(copy, 'git', 'init', '--quiet')
  run(copy, 'git', 'add', '.')
  run(
    copy,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '--quiet',
    '-m',
    'Copy',
  )
  return copy
}

async function installAndUse(source: string, folder: Folder, dataDir: string): Promise<void> {
  const project = dirname(folder.write('project/package.json', { private: true }))
  run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source)
  const bin = join(project, 'node_modules', '.bin', 'hookscope')
  const example = (name: string) => join(project, 'node_modules', 'hookscope', 'examples', name)
  // The runtime that is already here saves each installation a download.
  const env: Record<string, string> = { ...process.env, HOOKSCOPE_DATA_DIR: dataDir }
  if (process.platform === 'linux') env.ELECTRON_OVERRIDE_DIST_PATH = dirname(findElectron().executable)
  const options = { cwd: project, env }
  const hookscope = (args: string[], input = '') => {
    const { status, stdout, stderr } = spawnSync(bin, args, { ...options, input, encoding: 'utf8' })
    expect(status, `hookscope ${args.join(' ')}\n${stderr}`).toBe(0)
    return stdout
  }

  const config = ['--config', example('guardrails.json')]
  const call = '{"id": "c1", "name": "read_file", "arguments": {"path": "notes.txt"}}'
  expect(hookscope(['check', example('guardrails.json'), '--json'])).not.toContain('"error"')
  expect(hookscope(['run', '-', ...config, '--record', 'calls.jsonl'], call)).toContain('[cut]')
  expect(hookscope(['replay', 'calls.jsonl', ...config, '--check', '--json'])).toContain('[cut]')
  expect(hookscope(['why', 'cut_long', 'calls.jsonl', ...config, '--json'])).toContain('"fired"')
  expect(hookscope(['tools', ...config])).toContain('read_file')
  expect(hookscope(['export', 'calls.jsonl'])).toContain('execute_tool')
  expect(
    hookscope(['run', example('scripts.calls.jsonl'), '--config', example('scripts.json'), '--trust', '--json']),
  ).toMatch(/"type":"ScriptHook","phase":"\w+","outcome":"fired"/)

  const importLibrary = "console.log(typeof (await import('hookscope')).createHookscope)"
  expect(run(project, process.execPath, '--input-type=module', '-e', importLibrary)).toBe('function\n')

  const server = shippedFile('node_modules', '@modelcontextprotocol', 'server-filesystem', 'dist', 'index.js')
  const client = new Client({ name: 'test', version: '1' })
  const args = ['proxy', ...config, '--', process.execPath, server, project]
  await client.connect(new StdioClientTransport({ command: bin, args, ...options, stderr: 'ignore' }))
  const answer = await client.callTool({ name: 'read_file', arguments: { path: '.env' } })
  await client.close()
  expect(JSON.stringify(answer)).toContain('never read .env files')

  // The page reports the file once its editor holds it, and only then does it become the session's last file.
  const app = spawn(bin, [example('guardrails.json')], { ...options, stdio: 'ignore' })
  const exited = once(app, 'exit')
  const session = join(dataDir, 'session.json')
  try {
    await expect
      .poll(() => existsSync(session) && JSON.parse(readFileSync(session, 'utf8')).last, { timeout: 90_000 })
      .toBe(example('guardrails.json'))
  } finally {
    app.kill()
  }
  expect(await exited).toEqual([0, null])
}

test('the tarball installs, and every command works', async ({ folder, dataDir }) => {
  const copy = copyOfCheckout(folder)
  symlinkSync(shippedFile('node_modules'), join(copy, 'node_modules'), 'junction')
  const tarball = run(copy, 'npm', 'pack', '--silent').trim().split('\n').at(-1) ?? ''
  await installAndUse(join(copy, tarball), folder, dataDir)
})

test('a git URL installs, and every command works', async ({ folder, dataDir }) => {
  await installAndUse(`git+${pathToFileURL(copyOfCheckout(folder))}`, folder, dataDir)
})

test('the desktop build opens, and traces the tour', async ({ launch, folder }) => {
  test.skip(process.platform !== 'linux', 'Only the Linux build has a smoke test.')
  run(shippedFile(), process.execPath, 'scripts/package.mjs', '--out', folder.path('dist'))
  const executable = folder.path('dist', 'linux-unpacked', 'hookscope')
  // An MCP client starts the proxy this way, with no Node of its own.
  const cli = folder.path('dist', 'linux-unpacked', 'resources', 'app', 'out', 'node', 'cli.js')
  const asNode = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' }, encoding: 'utf8' } as const
  expect(execFileSync(executable, [cli, '--help'], asNode)).toContain('proxy')

  const app = await launch({
    command: { executable, args: sandboxArgs() },
  })
  expect(await app.electron.evaluate(({ app }) => app.isPackaged)).toBe(true)
  await expect(app.page).toHaveTitle('tour.json – Hookscope')
  await expect(app.pane('Lists')).toContainText('UniProt_get_entry_by_accession')
  const iconSize = await app.electron.evaluate(({ app, nativeImage }) =>
    nativeImage.createFromPath(`${app.getAppPath()}/assets/icon.png`).getSize(),
  )
  expect(iconSize).toEqual({ width: 512, height: 512 })
})
