import { rmSync } from 'node:fs'
import { z } from 'zod'
import type { Handlers } from '../../shared/ipc/channel'
import type { ModelStatus, modelChannels } from '../../shared/ipc/code'
import { InputError } from '../../shared/text/errors'
import { readDataFile, writeDataFile } from '../host/data-file'
import { configuredEndpoint, type ModelKey, originOf } from '../host/model/configured'
import { MODEL_KEY_VARIABLE, MODEL_NAME_VARIABLE, MODEL_URL_VARIABLE } from '../host/model/variables'
import { dataPath } from '../host/paths'
import type { MainContext } from './context'
import { decryptWithKeychain, encryptWithKeychain } from './keychain'

const FILE = 'model-key.json'
const storedSchema = z.object({ version: z.literal(1), origin: z.string(), encrypted: z.string() })

interface HeldKey {
  where: ModelStatus['key']
  key?: ModelKey
}

async function storeKey(key: string): Promise<HeldKey> {
  const origin = originOf(configuredEndpoint()?.url ?? '')
  if (key && !origin) throw new InputError('Give the address first: a key is kept for one server.')
  rmSync(dataPath(FILE), { force: true })
  if (!key || !origin) return { where: 'none' }
  const encrypted = await encryptWithKeychain(key).catch(() => undefined)
  if (encrypted) writeDataFile(FILE, { version: 1, origin, encrypted: encrypted.toString('base64') })
  return { where: encrypted ? 'keychain' : 'memory', key: { origin, key } }
}

async function loadKey(): Promise<HeldKey> {
  const stored = storedSchema.safeParse(readDataFile(FILE)).data
  if (!stored) return { where: 'none' }
  try {
    const key = await decryptWithKeychain(Buffer.from(stored.encrypted, 'base64'))
    return { where: 'keychain', key: { origin: stored.origin, key } }
  } catch {
    return { where: 'locked' }
  }
}

export function modelHandlers({ askWorker }: MainContext): Handlers<typeof modelChannels> {
  let held: HeldKey | undefined

  async function status(): Promise<ModelStatus> {
    held ??= await loadKey()
    await askWorker('model.useKey', held.key)
    const variables = [MODEL_URL_VARIABLE, MODEL_NAME_VARIABLE, MODEL_KEY_VARIABLE].filter((name) => process.env[name])
    return { key: held.where, keyOrigin: held.key?.origin, variables }
  }

  return {
    'model.status': status,
    'model.setKey': async (key) => {
      held = await storeKey(key.trim())
      return status()
    },
  }
}
