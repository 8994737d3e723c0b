import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const MARK = '__HOOKSCOPE_PATH__'
const TIMEOUT_MS = 5000

/** The PATH in the user's terminal, or undefined if their shell does not give one. Start-up files may print anything. */
export async function loginShellPath(shell: string): Promise<string | undefined> {
  const script = `echo ${MARK}; /usr/bin/printenv PATH; echo ${MARK}`
  const running = promisify(execFile)(shell, ['-ilc', script], { timeout: TIMEOUT_MS, killSignal: 'SIGKILL' })
  running.child.stdin?.end()
  const output = await running.catch(() => undefined)
  return output?.stdout.split(MARK)[1]?.trim() || undefined
}

/** An app opened from the Finder gets a bare PATH, on which commands such as `npx` and `uvx` are missing. */
export async function adoptLoginShellPath(): Promise<void> {
  if (process.platform !== 'darwin' || process.env.TERM) return
  const path = await loginShellPath(process.env.SHELL ?? '/bin/zsh')
  if (path) process.env.PATH = path
}
