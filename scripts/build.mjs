import { chmodSync } from 'node:fs'
import { build } from 'vite'
import { nodeBundle, preloadBundle, rendererBundle } from './lib/bundles.mjs'
import { writeLibraryTypes } from './lib/library-types.mjs'
import { root } from './lib/run.mjs'

const bundles = [nodeBundle()]
if (!process.argv.includes('--node')) bundles.push(preloadBundle(), await rendererBundle())

await Promise.all(bundles.map((bundle) => build(bundle)))
writeLibraryTypes()
chmodSync(`${root}out/node/cli.js`, 0o755)
