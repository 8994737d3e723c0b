import { chmodSync } from 'node:fs'
import { build } from 'vite'
import { nodeBundle, preloadBundle, rendererBundle, root } from './lib/bundles.mjs'

const bundles = [nodeBundle()]
if (!process.argv.includes('--node')) bundles.push(preloadBundle(), await rendererBundle())

await Promise.all(bundles.map((bundle) => build(bundle)))
chmodSync(`${root}out/node/cli.js`, 0o755)
