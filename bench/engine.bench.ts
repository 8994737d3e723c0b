import { execFileSync, spawnSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { test } from '../e2e/support/test'
import { builtFile, shippedFile } from '../electron/host/paths'
import { inBench, interleaved, report, round, workload } from './support'

const FOUR_LENGTHS = `
import json, sys, time
outputs = [json.loads(line)["output"] for line in open(sys.argv[1], encoding="utf-8")]
start = time.perf_counter()
for output in outputs:
    len(str(output)); len(str(output)); len(str(output)); len(str(output))
print((time.perf_counter() - start) * 1e6 / len(outputs))
`
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS/1024))'

const printed = (command, ...args) => Number(execFileSync(command, args, { encoding: 'utf8' }))

test('deciding a call', async ({ folder }) => {
  const { config, calls } = workload(folder, 10_000)
  const [ours, python] = await interleaved(
    5,
    () => printed(process.execPath, shippedFile('dist/bench/decide.js'), config, calls),
    () => printed('python3', '-c', FOUR_LENGTHS, calls),
  )
  report({
    work: 'Deciding a call, with its trace',
    target: '4× as fast',
    measured: `${round(ours)} µs, ${round(python / ours)}× as fast`,
    baseline: `${round(python)} µs: four \`len(str(output))\` in Python`,
    met: python / ours >= 4,
  })
})

test('replaying a file', async ({ folder }) => {
  function run(...args) {
    const output = openSync(folder.path('output.jsonl'), 'w')
    const start = performance.now()
    const { status, stderr } = spawnSync(process.execPath, ['--import', PRINT_PEAK, ...args], {
      stdio: ['ignore', output, 'pipe'],
      encoding: 'utf8',
    })
    const seconds = (performance.now() - start) / 1000
    closeSync(output)
    if (status !== 0) throw new Error(stderr)
    return { seconds, megabytes: Number(stderr) }
  }
  const replay = ({ config, calls }) => run(builtFile('cli'), 'replay', calls, '--config', config, '--json')
  const rewrite = ({ calls }) => run(inBench('rewrite-lines.mjs'), calls)

  const usual = workload(folder, 50_000)
  const [ours, baseline] = await interleaved(
    5,
    () => replay(usual).seconds,
    () => rewrite(usual).seconds,
  )
  report({
    work: '`replay --json`, 50,000 calls',
    target: '2× at most',
    measured: `${round(ours)} s, ${round(ours / baseline)}×`,
    baseline: `${round(baseline)} s: read, parse and rewrite each line`,
    met: ours <= 2 * baseline,
  })

  const long = workload(folder, 200_000)
  const peaks = [usual, long].map((files) => replay(files).megabytes)
  report({
    work: 'Its peak memory, 50,000 and 200,000 calls',
    target: '200 MB',
    measured: `${peaks.map(round).join(' and ')} MB`,
    baseline: `${round(rewrite(long).megabytes)} MB: the same script`,
    met: Math.max(...peaks) < 200,
  })
})
