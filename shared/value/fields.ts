import { isObject, type Value, type ValueObject } from './value'

/** A member of data that came from outside, which may be absent or of any kind. */
export type Field = Value | undefined

export const textField = (value: Field) => (typeof value === 'string' && value !== '' ? value : undefined)

export const objectField = (value: unknown): ValueObject => (isObject(value) ? value : {})

export const objectsIn = (value: Field): ValueObject[] => (Array.isArray(value) ? value.filter(isObject) : [])
