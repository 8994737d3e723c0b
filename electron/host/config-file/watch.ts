import { unwatchFile, watchFile } from 'node:fs'
import type { DiskState } from '../../../shared/ipc/document'
import { diskState } from './config-file'

const POLL_MS = 400
/** Some programs save by emptying or deleting the file first. */
const SETTLE_MS = 150

/**
 * Reports what is at a path, now and after each change. It polls, since that alone follows symbolic links, replaced
 * files and network drives alike.
 */
export function watchConfigFile(path: string, report: (state: DiskState) => void): () => void {
  let timer: NodeJS.Timeout | undefined
  const changed = () => {
    clearTimeout(timer)
    timer = setTimeout(() => report(diskState(path)), SETTLE_MS)
  }
  watchFile(path, { interval: POLL_MS, persistent: false }, changed)
  changed()
  return () => {
    clearTimeout(timer)
    unwatchFile(path, changed)
  }
}
