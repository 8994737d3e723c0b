import { SETTINGS_VERSION, type Settings, settingsSchema } from '../../shared/settings/settings'
import { isObject, type ValueObject } from '../../shared/value/value'
import { readDataFile, writeDataFile } from './data-file'

const FILE = 'settings.json'

function stored(): ValueObject {
  const content = readDataFile(FILE)
  return isObject(content) ? content : {}
}

/** Reads the file each time, so the app, its worker and the CLI always agree. */
export function readSettings(): Settings {
  return settingsSchema.parse(stored())
}

/** Keeps the sections that a later version of Hookscope wrote. */
export function writeSettings(settings: Settings): void {
  writeDataFile(FILE, { version: SETTINGS_VERSION, ...stored(), ...settings })
}
