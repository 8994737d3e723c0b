import type { CallRecord } from '../recording/record'
import { fromBase64 } from '../text/base64'
import { isNumeric } from '../value/equal'
import { objectField, objectsIn, textField } from '../value/fields'
import { textOf } from '../value/json'
import { isIntegerText, numberFrom } from '../value/number'
import { Binary, getOwn, isObject, objectFrom, type Value, type ValueObject } from '../value/value'
import { type CallJoiner, withCaveat } from './call-joiner'

export interface Span {
  id?: string
  name?: string
  traceId?: string
  startedAt?: string
  /** Present where the span failed. */
  error?: string
  attribute(key: string): Value | undefined
}

const camelCase = (key: string) => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())

/** OTLP's own keys come in camel case from collectors, and in snake case from Phoenix and Python's protobuf. */
function withOtlpKeys(part: ValueObject): ValueObject {
  if (!Object.keys(part).some((key) => key.includes('_'))) return part
  return objectFrom(Object.entries(part).map(([key, value]) => [camelCase(key), value]))
}

function keyValues(list: Value | undefined): ValueObject {
  return objectFrom(objectsIn(list).map(({ key, value }) => [textOf(key ?? ''), anyValue(objectField(value))]))
}

/** OTLP wraps each value in an object that names its type, and writes integers as text. */
function anyValue(wrapper: ValueObject): Value {
  const value = withOtlpKeys(wrapper)
  const { intValue, doubleValue, bytesValue, arrayValue, kvlistValue } = value
  if (arrayValue) return objectsIn(objectField(arrayValue).values).map(anyValue)
  if (kvlistValue) return keyValues(objectField(kvlistValue).values)
  if (typeof intValue === 'string' && isIntegerText(intValue)) return numberFrom(String(BigInt(intValue)))
  if (isNumeric(doubleValue) && isIntegerText(textOf(doubleValue))) return numberFrom(`${textOf(doubleValue)}.0`)
  const bytes = typeof bytesValue === 'string' ? fromBase64(bytesValue) : undefined
  return bytes ? new Binary(bytes) : (value.stringValue ?? value.boolValue ?? intValue ?? doubleValue ?? null)
}

/** Attributes come as OTLP's list, as an object (flat or nested), or as the columns of an exported table. */
function attributeReader(holder: ValueObject): Span['attribute'] {
  const { attributes } = holder
  const flat = Array.isArray(attributes) ? keyValues(attributes) : objectField(attributes)
  const nested = (key: string) =>
    key.split('.').reduce<Value | undefined>((value, part) => getOwn(objectField(value), part), flat)
  return (key) => getOwn(flat, key) ?? nested(key) ?? getOwn(holder, `attributes.${key}`) ?? undefined
}

function startOf({ startTime, startTimeUnixNano }: ValueObject): string | undefined {
  // pandas writes a table's times as milliseconds.
  const ms = typeof startTime === 'number' ? startTime : textOf(startTimeUnixNano ?? '').slice(0, -6)
  const date = new Date(Number(ms || 'NaN'))
  return Number.isNaN(date.getTime()) ? textField(startTime) : date.toISOString()
}

function errorOf(span: ValueObject, attribute: Span['attribute']): string | undefined {
  const status = objectField(span.status)
  const code = textOf(status.code ?? status.status_code ?? span.status_code ?? '')
  const type = textField(attribute('error.type'))
  if (!type && code !== '2' && !code.endsWith('ERROR')) return undefined
  const raised = objectsIn(span.events).map((event) => textField(attributeReader(event)('exception.message')))
  const message = textField(status.message ?? status.description ?? span.status_message)
  return message ?? raised.find(Boolean) ?? type ?? 'The tool failed.'
}

function toSpan(span: ValueObject): Span {
  const own = attributeReader(span)
  const context = objectField(span.context)
  const otlp = withOtlpKeys(span)
  return {
    id: textField(otlp.spanId ?? context.span_id ?? span['context.span_id']),
    name: textField(span.name),
    traceId: textField(otlp.traceId ?? context.trace_id ?? span['context.trace_id']),
    startedAt: startOf(otlp),
    error: errorOf(span, own),
    // Phoenix moves the kind out of the attributes.
    attribute: (key) => own(key) ?? (key === 'openinference.span.kind' ? span.span_kind : undefined),
  }
}

function rawSpans(entry: ValueObject): ValueObject[] {
  if (isObject(entry.attributes) || Array.isArray(entry.attributes) || 'span_kind' in entry) return [entry]
  const { resourceSpans, batches, scopeSpans, spans, data } = withOtlpKeys(entry)
  return objectsIn(resourceSpans ?? batches ?? scopeSpans ?? spans ?? data).flatMap(rawSpans)
}

/** The spans of an entry in the order in which they started; exporters write them as they end. */
export function spansOf(entry: ValueObject): Span[] {
  const started = ({ startedAt }: Span) => Date.parse(startedAt ?? '') || 0
  return rawSpans(entry)
    .map(toSpan)
    .sort((a, b) => started(a) - started(b))
}

export function addSpanCall(span: Span, record: CallRecord, output: Value | undefined, calls: CallJoiner): void {
  const { error, traceId: run, startedAt: started_at } = span
  const outcome = error === undefined ? { output } : { error }
  const caveat = error === undefined && output === undefined ? 'no_result' : 'after_host_hooks'
  calls.add(withCaveat({ ...record, ...outcome, run, started_at }, caveat))
}
