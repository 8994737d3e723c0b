import { chmodSync } from 'node:fs'
import { build } from 'electron-vite'
import { writeLibraryTypes } from './lib/library-types.mjs'
import { root } from './lib/run.mjs'

await build({ mode: process.argv.includes('--node') ? 'node' : 'production', ignoreConfigWarning: true })
writeLibraryTypes()
chmodSync(`${root}out/node/cli.js`, 0o755)
