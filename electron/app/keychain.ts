import { safeStorage } from 'electron'

// Later releases of Electron deprecate the synchronous calls, and earlier ones have no others.
const hasAsyncCalls = () => typeof safeStorage.encryptStringAsync === 'function'

async function encrypt(text: string): Promise<Buffer | undefined> {
  if (!hasAsyncCalls()) return safeStorage.isEncryptionAvailable() ? safeStorage.encryptString(text) : undefined
  return (await safeStorage.isAsyncEncryptionAvailable()) ? safeStorage.encryptStringAsync(text) : undefined
}

/** Undefined where the system has no keychain. */
export async function encryptWithKeychain(text: string): Promise<Buffer | undefined> {
  const encrypted = await encrypt(text)
  // With no keychain, Linux falls back on a password that is in Chromium's source, and marks the result so.
  return process.platform === 'linux' && encrypted?.subarray(0, 3).toString() === 'v10' ? undefined : encrypted
}

export async function decryptWithKeychain(encrypted: Buffer): Promise<string> {
  return hasAsyncCalls()
    ? (await safeStorage.decryptStringAsync(encrypted)).result
    : safeStorage.decryptString(encrypted)
}
