import { spawn } from 'node:child_process'
import { build, createServer } from 'vite'
import { nodeBundle, preloadBundle, rendererBundle } from './lib/bundles.mjs'
import { orExit, root } from './lib/run.mjs'

await Promise.all([build(nodeBundle('development')), build(preloadBundle())])
const { prepareLaunch } = await import('../out/node/launch.js')
const launch = orExit(prepareLaunch)

const server = await (await createServer(await rendererBundle())).listen()
const env = { ...launch.env, HOOKSCOPE_DEV_URL: server.resolvedUrls.local[0] }
console.log('The window reloads as renderer/ and shared/ change. Restart this command after changing electron/.')
spawn(launch.executable, [...launch.args, ...process.argv.slice(2)], { cwd: root, env, stdio: 'inherit' }).on(
  'exit',
  (code) => process.exit(code ?? 1),
)
