import { InputError } from '../../../shared/text/errors'

/**
 * The collector's address for traces, where the environment names one. The SDK would fall back on localhost without
 * one, or with one that is not a URL, and Hookscope sends nothing that was not asked for.
 */
export function collectorUrl(env: NodeJS.ProcessEnv = process.env): string | undefined {
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true' || env.OTEL_TRACES_EXPORTER === 'none') return undefined
  const own = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT?.trim()
  const base = env.OTEL_EXPORTER_OTLP_ENDPOINT?.trim()
  const url = own || (base && `${base.replace(/\/$/, '')}/v1/traces`)
  if (!url) return undefined
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new InputError(`OTEL_EXPORTER_OTLP_${own ? 'TRACES_' : ''}ENDPOINT must start with http:// or https://.`)
  }
  if ((env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL) === 'grpc') {
    throw new InputError("Spans are sent by OTLP over HTTP, not gRPC. Name the collector's HTTP port, usually 4318.")
  }
  return url
}
