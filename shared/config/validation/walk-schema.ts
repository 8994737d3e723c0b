import hookConfigSchema from '../../../schemas/hook-config.schema.json'
import { getOwn, isObject } from '../../value/value'
import { childPointer } from '../pointer'

/** The part of JSON Schema that the config's schema uses. */
export interface Schema {
  title?: string
  $ref?: string
  type?: string | string[]
  enum?: unknown[]
  const?: unknown
  minimum?: number
  exclusiveMinimum?: number
  maximum?: number
  required?: string[]
  properties?: Record<string, Schema>
  additionalProperties?: boolean | Schema
  items?: Schema
  allOf?: Schema[]
  anyOf?: Schema[]
  if?: Schema
  then?: Schema
  definitions?: Record<string, Schema>
  'x-phases'?: string[]
  'x-format'?: string
  'x-hookscope-only'?: boolean
}

export interface Visit {
  pointer: string
  value: unknown
  schema: Schema
  /** The innermost named definition that the value falls under. */
  definition: string
}

/** For `required` and `additionalProperties`, `key` is the missing or unknown key of the visited object. */
export interface SchemaFault extends Visit {
  keyword: 'type' | 'enum' | 'range' | 'required' | 'additionalProperties'
  key?: string
}

export interface Walk {
  faults: SchemaFault[]
  /** The objects and lists that have the type that their schema asks for. */
  visits: Visit[]
}

export const CONFIG_SCHEMA: Schema = hookConfigSchema

export const definitionOf = (name: string): Schema | undefined => getOwn(CONFIG_SCHEMA.definitions, name)

/**
 * Checks a config against its schema. Compiling the schema with ajv would add over 150 ms to every command and needs
 * eval, which the window lacks; a test holds this walk to ajv's verdicts.
 */
export function walkSchema(config: unknown): Walk {
  return walkApart({ pointer: '', value: config, schema: CONFIG_SCHEMA, definition: 'HookConfig' })
}

function walkApart(visit: Visit): Walk {
  const result: Walk = { faults: [], visits: [] }
  walk(visit, result)
  return result
}

function resolve(visit: Visit): Visit {
  const definition = visit.schema.$ref?.slice('#/definitions/'.length)
  return definition === undefined ? visit : { ...visit, definition, schema: definitionOf(definition) ?? {} }
}

function walk(unresolved: Visit, result: Walk): void {
  const visit = resolve(unresolved)
  const { value, schema } = visit
  const keyword = ownFault(value, schema)
  if (keyword) {
    result.faults.push({ ...visit, keyword })
    return
  }
  if (Array.isArray(value) && schema.items) {
    result.visits.push(visit)
    for (const [index, item] of value.entries()) {
      walk({ ...visit, pointer: `${visit.pointer}/${index}`, value: item, schema: schema.items }, result)
    }
  }
  if (isObject(value) && schema.type === 'object') walkProperties(visit, value, result)
  for (const part of schema.allOf ?? []) {
    const applies = part.if ? holds(part.if, value) && part.then : part
    if (applies) walkPart(visit, applies, result)
  }
  if (schema.anyOf) walkBestBranch(visit, schema.anyOf, result)
}

/** A `then` only refines properties, so one of the wrong type has been reported already. */
function walkPart(visit: Visit, part: Schema, result: Walk): void {
  if (part.type || !part.properties) walk({ ...visit, schema: part }, result)
  else if (isObject(visit.value)) {
    for (const [key, schema] of Object.entries(part.properties)) {
      const value = getOwn(visit.value, key)
      if (isObject(value)) walk({ ...visit, pointer: childPointer(visit.pointer, key), value, schema }, result)
    }
  }
}

function walkProperties(visit: Visit, object: Record<string, unknown>, result: Walk): void {
  const { properties, additionalProperties, required = [] } = visit.schema
  result.visits.push(visit)
  for (const key of required) {
    if (!Object.hasOwn(object, key)) result.faults.push({ ...visit, keyword: 'required', key })
  }
  for (const [key, value] of Object.entries(object)) {
    const schema = getOwn(properties, key) ?? additionalProperties
    if (schema === false) result.faults.push({ ...visit, keyword: 'additionalProperties', key })
    else if (typeof schema === 'object') {
      walk({ ...visit, pointer: childPointer(visit.pointer, key), value, schema }, result)
    }
  }
}

/** Reports only the branch that the author seems to have meant. */
function walkBestBranch(visit: Visit, anyOf: Schema[], result: Walk): void {
  const branches = anyOf.map((schema) => resolve({ ...visit, schema }))
  const walks = branches.filter(({ schema }) => hasType(visit.value, schema)).map(walkApart)
  const best =
    walks.find(({ faults }) => faults.length === 0) ??
    walks.find(({ faults }) => faults.every(({ pointer }) => pointer !== visit.pointer)) ??
    walks[0]
  if (best) {
    for (const fault of best.faults) result.faults.push(fault)
    for (const inner of best.visits) result.visits.push(inner)
  } else {
    const type = [...new Set(branches.flatMap(({ schema }) => schema.type ?? []))]
    result.faults.push({ ...visit, schema: { type }, keyword: 'type' })
  }
}

function ownFault(value: unknown, schema: Schema): SchemaFault['keyword'] | undefined {
  if (!hasType(value, schema)) return 'type'
  if (schema.enum && !schema.enum.includes(value)) return 'enum'
  if (typeof value !== 'number') return undefined
  const { minimum = value, maximum = value, exclusiveMinimum = -Infinity } = schema
  return schema.type && (value < minimum || value > maximum || value <= exclusiveMinimum) ? 'range' : undefined
}

function holds({ properties = {}, required = [] }: Schema, value: unknown): boolean {
  return (
    isObject(value) &&
    required.every((key) => Object.hasOwn(value, key)) &&
    Object.entries(properties).every(([key, schema]) => !Object.hasOwn(value, key) || value[key] === schema.const)
  )
}

export function hasType(value: unknown, { type }: Schema): boolean {
  return type === undefined || (typeof type === 'string' ? isOfType(value, type) : type.some((t) => isOfType(value, t)))
}

function isOfType(value: unknown, type: string): boolean {
  if (type === 'object') return isObject(value)
  if (type === 'array') return Array.isArray(value)
  if (type === 'null') return value === null
  if (type === 'integer') return Number.isInteger(value)
  return type === 'number' ? Number.isFinite(value) : typeof value === type
}
