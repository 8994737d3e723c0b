import type { ConfigDocument } from '../config/document'
import type { ConfigEdit } from '../config/edits'
import { parentPointer, valueAt } from '../config/pointer'
import { isObject } from '../value/value'

/** Removes a key, and each object above it that this leaves empty, as far up as `limit`, which stays. */
export function removeAndPrune(document: ConfigDocument, pointer: string, limit: string): ConfigEdit[] {
  const parent = parentPointer(pointer)
  const siblings = valueAt(document.value, parent)
  const isLast =
    isObject(siblings) && Object.keys(siblings).length === 1 && valueAt(document.value, pointer) !== undefined
  if (parent === limit || !isLast || holdsComment(document, parent)) return [{ op: 'remove', pointer }]
  return removeAndPrune(document, parent, limit)
}

export function holdsComment(document: ConfigDocument, pointer: string): boolean {
  const { offset, length } = document.locate(pointer)
  return document.extensions.some(
    (found) => found.kind === 'comment' && found.offset >= offset && found.offset < offset + length,
  )
}
