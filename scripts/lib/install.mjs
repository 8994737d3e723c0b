import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, root, run } from './run.mjs'

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'))

function checkNode() {
  const oldest = readJson('package.json').engines.node.replace('>=', '')
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    fail(`Hookscope needs Node ${oldest} or later, and this is ${process.versions.node}.`)
  }
}

function isInstalled([folder, { version, optional }]) {
  if (folder === '') return true
  return existsSync(join(root, folder, 'package.json'))
    ? readJson(folder, 'package.json').version === version
    : optional
}

function runNpm(...args) {
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', args, { shell: process.platform === 'win32' })
}

/** Brings node_modules into line with the lock file. It uses only Node itself, since it runs on a fresh clone. */
export function installWhatIsMissing() {
  checkNode()
  if (Object.entries(readJson('package-lock.json').packages).every(isInstalled)) return
  console.log('Installing dependencies…')
  runNpm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error')
}
