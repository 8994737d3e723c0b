import { execFileSync } from 'node:child_process'

/** Runs a Python program that finds `input` as the variable `data`, and gives what it printed as JSON, parsed. */
export function runPython<T>(program: string, input: unknown = null): T {
  const script = `import json, sys\ndata = json.loads(sys.stdin.buffer.read())\n${program}`
  const options = { input: JSON.stringify(input), encoding: 'utf8', maxBuffer: 1 << 28 } as const
  return JSON.parse(execFileSync(process.platform === 'win32' ? 'python' : 'python3', ['-B', '-c', script], options))
}
