import { spawnSync } from 'node:child_process'
import { InputError } from '../../../shared/text/errors'
import type { ElectronRuntime } from './electron-runtime'

export interface Needs {
  virtualDisplay?: boolean
  cjkFonts?: boolean
}

/** Runs a program and gives what it printed, or undefined where the program is missing. */
export type Probe = (program: string, ...args: string[]) => string | undefined

const probeSystem: Probe = (program, ...args) => {
  const { error, stdout } = spawnSync(program, args, { encoding: 'utf8' })
  return error ? undefined : stdout
}

/** Debian 13 and Ubuntu 24.04 renamed some libraries, and there the old name no longer installs. */
function currentName(name: string, probe: Probe): string {
  return probe('apt-cache', 'show', `${name}t64`) ? `${name}t64` : name
}

export function missingPackages(executable: string, needs: Needs, probe: Probe = probeSystem): string[] {
  const missing: string[] = []
  if (probe('ldd', executable)?.includes('not found')) {
    missing.push(currentName('libgtk-3-0', probe), currentName('libasound2', probe))
    missing.push('libnss3', 'libgbm1', 'libxss1', 'fonts-dejavu-core')
  }
  if (needs.virtualDisplay) {
    if (probe('xvfb-run', '--help') === undefined) missing.push('xvfb')
    if (probe('xauth', '-V') === undefined) missing.push('xauth')
  }
  if (needs.cjkFonts && !probe('fc-list', ':lang=zh-cn:scalable=true')) missing.push('fontconfig', 'fonts-wqy-microhei')
  return missing
}

/** Installs what Electron lacks when running as root on Debian, and otherwise says what to run. */
export function ensureSystemPackages({ executable }: ElectronRuntime, needs: Needs = {}): void {
  if (process.platform !== 'linux') return
  const missing = missingPackages(executable, needs)
  if (missing.length === 0) return
  const advice = `Some system packages are missing. On Debian or Ubuntu, run:\n\n  sudo apt-get update && sudo apt-get install -y ${missing.join(' ')}\n`
  if (process.getuid?.() !== 0 || probeSystem('apt-get', '--version') === undefined) throw new InputError(advice)

  console.error(`Installing ${missing.join(', ')}…`)
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  const apt = (...args: string[]) => spawnSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 2] })
  apt('update')
  // The names are looked up again, because a machine that had no package lists could not tell them before.
  const { status } = apt('install', '-y', '--no-install-recommends', ...missingPackages(executable, needs))
  if (status !== 0) throw new InputError(advice)
}
