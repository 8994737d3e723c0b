// Writes what follows from the config's schema. With --check, fails where a file is out of date.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { configReference } from './generate/config-reference.mjs'
import { configTypes } from './generate/config-types.mjs'
import { deriveSchema } from './generate/derive-schema.mjs'

const SCHEMA = 'schemas/hook-config.schema.json'
const TYPES = 'schemas/hook-config.generated.ts'
const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome')
const formatted = (path, input) =>
  execFileSync(process.execPath, [biome, 'format', `--stdin-file-path=${path}`], { input, encoding: 'utf8' })

const schema = deriveSchema(JSON.parse(readFileSync(SCHEMA, 'utf8')))
const files = {
  [SCHEMA]: formatted(SCHEMA, JSON.stringify(schema, null, 2)),
  [TYPES]: formatted(TYPES, await configTypes(schema)),
  'docs/config-reference.md': configReference(schema),
}

for (const [path, text] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue
  if (process.argv.includes('--check')) {
    console.error(`${path} does not follow from the schema. Run: npm run generate`)
    process.exitCode = 1
  } else {
    writeFileSync(path, text)
  }
}
