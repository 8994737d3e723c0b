import { z } from 'zod'
import { InputError } from '../../../shared/text/errors'
import { getOwn } from '../../../shared/value/value'
import { readDataFile, writeDataFile } from '../data-file'
import { dataPath } from '../paths'

const FILE = 'trust.json'
const VERSION = 1
/** Earlier digests stay, so that the saved file is still trusted while the editor holds a changed one. */
const MAX_DIGESTS = 1000

const storeSchema = z.object({ version: z.literal(VERSION), configs: z.record(z.string(), z.array(z.string())) })
const laterStoreSchema = z.object({ version: z.number().gt(VERSION) })

export const trustStorePath = (): string => dataPath(FILE)

/** A store that is missing, damaged or of another version trusts nothing. */
const configsIn = (stored: unknown) => storeSchema.safeParse(stored).data?.configs ?? {}

/** What the user has agreed to for a config. Reads the file each time, so every process sees a change at once. */
export function trustedDigests(config: string): string[] {
  return getOwn(configsIn(readDataFile(FILE)), config) ?? []
}

function write(config: string, digests: string[] | undefined): void {
  const stored = readDataFile(FILE)
  if (laterStoreSchema.safeParse(stored).success) {
    throw new InputError(
      `${trustStorePath()} was written by a later version of Hookscope. Use that, or delete the file.`,
    )
  }
  writeDataFile(FILE, { version: VERSION, configs: { ...configsIn(stored), [config]: digests } })
}

export function grantTrust(config: string, digests: string[]): void {
  const earlier = trustedDigests(config).filter((digest) => !digests.includes(digest))
  write(config, [...earlier.slice(-MAX_DIGESTS), ...digests])
}

export function revokeTrust(config: string): void {
  write(config, undefined)
}
