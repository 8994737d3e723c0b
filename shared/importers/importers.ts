import type { Importer } from './importer'
import { plainCalls } from './plain'

/** In the order of detection: the more particular a format, the earlier. */
export const IMPORTERS: readonly Importer[] = [plainCalls]
