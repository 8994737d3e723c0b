import { precompileSchema } from './precompile-schema.mjs'
import { root } from './run.mjs'

/** Each becomes out/node/NAME.js, with its dependencies bundled. `builtFile(NAME)` finds it at run time. */
const NODE_ENTRIES = {
  cli: 'electron/cli/main.ts',
  launch: 'electron/host/launch/launch.ts',
  library: 'electron/library/library.ts',
  main: 'electron/app/main.ts',
  'script-loader': 'electron/host/code/script-loader.ts',
  'script-worker': 'electron/host/code/script-worker.ts',
  'workspace-worker': 'electron/host/workspace/worker.ts',
}

const common = { root, configFile: false, logLevel: 'warn', publicDir: false }

const license = { fileName: 'third-party-licences.md' }

// jsonc-parser's `main` is a UMD file whose requires no bundler can follow.
const ssr = { noExternal: true, external: ['electron'], resolve: { mainFields: ['module', 'main'] } }

export function nodeBundle(mode = 'production') {
  return {
    ...common,
    ssr,
    plugins: [precompileSchema],
    define: { 'import.meta.env.DEV': mode === 'development' },
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'out/node',
      license,
      rolldownOptions: {
        input: NODE_ENTRIES,
        output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
      },
    },
  }
}

/** A sandboxed preload must be one CommonJS file. */
export function preloadBundle() {
  return {
    ...common,
    ssr,
    build: {
      ssr: 'electron/app/preload.ts',
      outDir: 'out/preload',
      rolldownOptions: { output: { format: 'cjs', entryFileNames: 'preload.cjs' } },
    },
  }
}

export async function rendererBundle() {
  const { default: react } = await import('@vitejs/plugin-react')
  return {
    ...common,
    root: `${root}renderer`,
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      target: 'chrome146',
      outDir: '../out/renderer',
      license,
      emptyOutDir: true,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 8000,
    },
  }
}
