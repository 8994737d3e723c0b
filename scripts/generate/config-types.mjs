import { compile } from 'json-schema-to-typescript'
import { hookTypesOf } from './derive-schema.mjs'

const NOT_PART_OF_A_TYPE = new Set(['title', 'description', 'default', '$comment'])

/** Leaves what shapes a type. Titles would each become an alias, and `if` rules an index signature. */
function shapeOf(schema) {
  const shapes = (map) => Object.fromEntries(Object.entries(map).map(([key, rules]) => [key, shapeOf(rules)]))
  const shape = Object.fromEntries(Object.entries(schema).filter(([key]) => !NOT_PART_OF_A_TYPE.has(key)))
  if (shape.allOf?.length === 1) return shape.allOf[0]
  delete shape.allOf
  if (shape.properties) shape.properties = shapes(shape.properties)
  if (shape.definitions) shape.definitions = shapes(shape.definitions)
  return shape.type || shape.$ref || shape.anyOf ? shape : { tsType: 'unknown' }
}

export async function configTypes(schema) {
  const shape = shapeOf(schema)
  const names = hookTypesOf(schema).map(([name]) => name)
  const options = { bannerComment: '', format: false }
  const config = await compile(shape, 'HookConfig', options)
  const hookOptions = await compile(
    {
      type: 'object',
      properties: Object.fromEntries(names.map((name) => [name, shape.definitions[name]])),
      required: names,
      additionalProperties: false,
    },
    'HookOptions',
    options,
  )
  const types = `${config}\n${hookOptions}`.replace(/: \{\s*\}/g, ': Record<never, never>')
  return `// Written by \`npm run generate\` from hook-config.schema.json.\n\n${types}`
}
