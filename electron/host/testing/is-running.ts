import { readFileSync } from 'node:fs'

/** A process that has ended and is not yet reaped does not count. */
export function isRunning(given: number | string): boolean {
  const pid = Number(given)
  if (!(pid > 0)) throw new Error(`${given} is no process id`)
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
