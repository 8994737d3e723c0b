import { asNumber, getOwn, type ValueObject } from '../../../shared/value/value'

/** A JSON Schema of arguments. Those without a default are required. */
export function parameters(properties: Record<string, Record<string, unknown>>): Record<string, unknown> {
  const required = Object.keys(properties).filter((name) => properties[name]?.default === undefined)
  return { type: 'object', properties, required }
}

export function textArgument(args: ValueObject, name: string): string {
  const value = getOwn(args, name)
  if (typeof value === 'string') return value
  throw new Error(value === undefined ? `the argument ${name} is missing` : `the argument ${name} must be text`)
}

export interface NumberParameter extends Record<string, unknown> {
  type: 'integer' | 'number'
  default: number
  minimum: number
  maximum: number
}

export const countParameter = (description: string, fallback: number, maximum: number): NumberParameter => ({
  type: 'integer',
  description,
  default: fallback,
  minimum: 0,
  maximum,
})

export function numberArgument(args: ValueObject, name: string, parameter: NumberParameter): number {
  const { type, minimum, maximum } = parameter
  const value = asNumber(getOwn(args, name) ?? parameter.default) ?? Number.NaN
  if (value >= minimum && value <= maximum && (type === 'number' || Number.isInteger(value))) return value
  throw new Error(
    `the argument ${name} must be a ${type === 'integer' ? 'whole ' : ''}number from ${minimum} to ${maximum}`,
  )
}
