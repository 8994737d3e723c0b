import { once } from 'node:events'
import { showControls } from '../../shared/text/visible'

export const EXIT = { fine: 0, found: 1, unusable: 2 } as const

/** A message for the user, on standard error. */
export function warn(message: string): void {
  process.stderr.write(`hookscope: ${showControls(message)}\n`)
}

async function write(text: string): Promise<void> {
  if (text && !process.stdout.write(text)) await once(process.stdout, 'drain')
}

/** Prints text that may hold a user's or a tool's words, with control characters made visible. */
export const printLines = (lines: readonly string[]): Promise<void> =>
  write(lines.map((line) => `${showControls(line)}\n`).join(''))

// JSON escapes the other control characters by itself.
const TERMINAL_CONTROLS = /[\u007f-\u009f]/g

/** Prints lines of JSON. */
export function printJson(lines: readonly string[]): Promise<void> {
  if (lines.length === 0) return Promise.resolve()
  const text = `${lines.join('\n')}\n`
  const escaped = (control: string) => `\\u00${control.charCodeAt(0).toString(16)}`
  return write(process.stdout.isTTY ? text.replace(TERMINAL_CONTROLS, escaped) : text)
}
