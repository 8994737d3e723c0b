import { readFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { protocol } from 'electron'
import { shippedFile } from '../host/paths'

const SCHEME = 'hookscope'

export const PAGE_URL = new URL((import.meta.env.DEV && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://app/`).href

// Monaco writes its theme as inline styles, and draws its squiggles with data: images.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.woff2': 'font/woff2',
}

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

/** Serves the built page and its assets, and nothing else on the disk. */
export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { host, pathname } = new URL(url)
    const file = pathname === '/' ? 'index.html' : /^\/(assets\/\w[\w.-]*)$/.exec(pathname)?.[1]
    const body = host === 'app' && file && (await readFile(shippedFile('out', 'renderer', file)).catch(() => undefined))
    if (!body) return new Response(null, { status: 404 })
    return new Response(body, {
      headers: {
        'Content-Type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    })
  })
}
