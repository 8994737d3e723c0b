// Runs the benchmarks, or those whose file or --grep title is given, and prints their table.
import { readFileSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { resolveConfig } from 'electron-vite'
import { build } from 'vite'
import { binOf, root, runNode, runWithDisplay } from './lib/run.mjs'

const out = join(root, 'dist/bench')
const table = join(out, 'table.md')

runNode('scripts/build.mjs')
const common = { root, configFile: false, logLevel: 'error' }
const { main, renderer } = (await resolveConfig({}, 'build', 'production')).config
await build({
  ...common,
  plugins: main.plugins.flat().filter(({ name }) => name === 'precompile-schema'),
  ssr: { ...main.ssr, noExternal: true },
  build: { ssr: 'bench/decide.ts', outDir: out },
})
await build({
  ...common,
  root: join(root, 'bench/bare'),
  base: './',
  worker: renderer.worker,
  build: { target: renderer.build.target, outDir: join(out, 'bare') },
})

writeFileSync(table, '| Work | Target | Measured | Baseline | |\n| --- | --- | --- | --- | --- |\n')
process.env.HOOKSCOPE_BENCH_TABLE = table
process.on('exit', () => {
  console.log(
    `\n${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}\n\n${readFileSync(table, 'utf8')}`,
  )
})
await runWithDisplay(binOf('@playwright/test', 'playwright'), 'test', '--config', 'bench', ...process.argv.slice(2))
