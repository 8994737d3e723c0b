import { z } from 'zod'
import { type Settings, settingsSchema } from '../settings/settings'
import { channel } from './channel'

export const settingsChannels = {
  'settings.get': channel(z.void()).returns<Settings>(),
  'settings.set': channel(settingsSchema).returns(),
}
