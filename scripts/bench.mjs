// Runs the benchmarks, or those whose file or --grep title is given, and prints their table.
import { readFileSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { nodeBundle, rendererBundle } from './lib/bundles.mjs'
import { binOf, root, runNode, runWithDisplay } from './lib/run.mjs'

const out = join(root, 'dist/bench')
const table = join(out, 'table.md')

runNode('scripts/build.mjs')
await build({ ...nodeBundle(), build: { ssr: 'bench/decide.ts', target: 'node20', outDir: out } })
const page = await rendererBundle()
await build({
  ...page,
  root: join(root, 'bench/bare'),
  base: './',
  build: { ...page.build, outDir: join(out, 'bare') },
})

writeFileSync(table, '| Work | Target | Measured | Baseline | |\n| --- | --- | --- | --- | --- |\n')
process.env.HOOKSCOPE_BENCH_TABLE = table
process.on('exit', () => {
  console.log(
    `\n${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}\n\n${readFileSync(table, 'utf8')}`,
  )
})
await runWithDisplay(binOf('@playwright/test', 'playwright'), 'test', '--config', 'bench', ...process.argv.slice(2))
