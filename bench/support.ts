import { execFileSync } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'

// The test runner forces colours on, which would get into the figures that child processes print.
delete process.env.FORCE_COLOR

export const inBench = (name) => join(import.meta.dirname, name)

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

export const round = (value) => Number(value.toPrecision(3)).toLocaleString('en')

/** Adds a row to the table that `npm run bench` prints. A missed target is shown there, and fails nothing. */
export function report({ work, target, measured, baseline, met }) {
  appendFileSync(
    process.env.HOOKSCOPE_BENCH_TABLE,
    `| ${work} | ${target} | ${measured} | ${baseline} | ${met ? 'Met' : '**Missed**'} |\n`,
  )
}

export function workload(folder, calls) {
  const dir = folder.path(`workload-${calls}`)
  execFileSync(process.execPath, [inBench('make-workload.mjs'), dir, String(calls)])
  return { config: join(dir, 'hook_config.json'), calls: join(dir, 'calls.jsonl') }
}

/** Runs each measure in turn, round after round, so that a slow moment falls on all alike. Gives their medians. */
export async function interleaved(rounds, ...measures) {
  const results = measures.map(() => [])
  for (let turn = 0; turn < rounds; turn++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure())
  }
  return results.map(median)
}
